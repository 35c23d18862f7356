/* Preloaded by `scripts/bench cores`. At exit it prints the process's CPU time, less the part that
 * would have overlapped if each of OpenMP's threads had had a core: in every parallel region, all
 * but the time of the thread that worked longest. Regions must follow one another. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

typedef struct {
    void (*work)(void *);
    void *argument;
    _Atomic int64_t longest;
} Team;

static int64_t overlapped;
static int regions;

static int64_t nanoseconds(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void work_as_member(void *context) {
    Team *team = context;
    int64_t own = -nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    team->work(team->argument);
    own += nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    int64_t longest = team->longest;
    while (own > longest && !atomic_compare_exchange_weak(&team->longest, &longest, own)) {
    }
}

/* gcc compiles `#pragma omp parallel` to a call of this function of libgomp. */
void GOMP_parallel(void (*work)(void *), void *argument, unsigned threads, unsigned flags) {
    static __typeof__(GOMP_parallel) *in_libgomp;
    if (!in_libgomp)
        in_libgomp = dlsym(RTLD_NEXT, __func__);
    Team team = {.work = work, .argument = argument};
    overlapped -= nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    in_libgomp(work_as_member, &team, threads, flags);
    overlapped += nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - team.longest;
    regions++;
}

__attribute__((destructor)) static void print_critical_path(void) {
    const int64_t path = nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - overlapped;
    fprintf(stderr, "parallel regions: %d\ncritical path: %.6f\n", regions, (double)path / 1e9);
}
