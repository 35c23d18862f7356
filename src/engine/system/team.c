/* Teams of OpenMP threads: how large they may be, and running work on them. */
#include <stdatomic.h>

#include "engine/system/system.h"

typedef struct {
    int items;
    atomic_int next;
    void (*work)(void *context, int item, int thread);
    void *context;
} Loop;

static void take_items(void *context, int thread) {
    Loop *loop = context;
    for (int item; (item = atomic_fetch_add(&loop->next, 1)) < loop->items;)
        loop->work(loop->context, item, thread);
}

void threads_for(int threads, int items, void (*work)(void *context, int item, int thread),
                 void *context) {
    threads_run(items > 1 ? threads : 1, take_items, &(Loop){items, 0, work, context});
}

typedef struct {
    int items;
    bool (*prepare)(void *context, int item, int thread);
    void (*finish)(void *context, bool prepared, int thread);
    void *context;
} OrderedLoop;

static bool run_in_order(int threads, OrderedLoop *loop);

void threads_in_order(int threads, int items, bool (*prepare)(void *context, int item, int thread),
                      void (*finish)(void *context, bool prepared, int thread), void *context) {
    if (items > 1 && run_in_order(threads, &(OrderedLoop){items, prepare, finish, context}))
        return;
    for (int item = 0; item < items; item++)
        finish(context, prepare(context, item, 0), 0);
}

#ifdef _OPENMP

#include <omp.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/system/ascii.h"
#include "engine/system/minmax.h"
#include "engine/system/quotas.h"

/* OpenMP counts the cores that we may run on, but not how much of their time we may use. */
static size_t cores_allowed(void) {
    const char *slurm = getenv("SLURM_CPUS_PER_TASK");
    const size_t granted = slurm ? strtoul(slurm, NULL, 10) : 0;
    return min_size(quota_of_cores(""), granted ? granted : SIZE_MAX);
}

int thread_count(int asked) {
    size_t count = asked ? asked : omp_get_max_threads();
    /* OpenMP takes any OMP_NUM_THREADS, and then overflows its stack in starting the team. */
    const bool absurd = count < 1 || count > MAX_THREADS;
    if (absurd)
        count = min_size(omp_get_num_procs(), MAX_THREADS);
    if (absurd || !(asked || getenv("OMP_NUM_THREADS")))
        count = min_size(count, cores_allowed());
    return (int)min_size(count, omp_get_thread_limit());
}

/* The stack of each of OpenMP's threads. OMP_STACKSIZE is in KiB unless it has a unit. */
static size_t stack_bytes(void) {
    static const char UNITS[] = "BKMG";
    const char *setting = getenv("OMP_STACKSIZE");
    char *end = NULL;
    size_t bytes = setting ? strtoull(setting, &end, 10) : 0;
    if (bytes) {
        end += strspn(end, " ");
        const char *unit = strchr(UNITS, *end ? ascii_upper(*end) : 'K');
        if (unit)
            return bytes << 10 * (unit - UNITS);
    }
    pthread_attr_t usual;
    pthread_attr_init(&usual);
    pthread_attr_getstacksize(&usual, &bytes);
    pthread_attr_destroy(&usual);
    return bytes;
}

/* Threads may take half of the address space that is left. If they took all of it, the main thread
 * would crash when its stack had to grow. */
static size_t threads_in_address_space(size_t bytes_each) {
    enum { ARENA = 64 << 20 }; /* what glibc's malloc reserves for each thread */
    return 1 + quota_of_address_space() / 2 / (bytes_each + stack_bytes() + ARENA);
}

int threads_that_fit(int threads, size_t bytes_each) {
    if (threads == 1)
        return 1;
    const size_t in_memory = max_size(1, quota_of_memory("") / 4 / bytes_each);
    return (int)min_size(threads, min_size(in_memory, threads_in_address_space(bytes_each)));
}

typedef struct {
    pthread_t thread;
    long id; /* the kernel's */
    pthread_mutex_t *gate;
} Trial;

static void *pass_the_gate(void *context) {
    Trial *trial = context;
    trial->id = syscall(SYS_gettid);
    pthread_mutex_lock(trial->gate);
    pthread_mutex_unlock(trial->gate);
    return NULL;
}

/* How many more threads the system will start, up to `wanted`. Trying answers for every limit at
 * once, such as pids.max and `ulimit -u`. */
static int threads_that_start(int wanted) {
    Trial *trials = calloc(wanted, sizeof *trials);
    if (!trials)
        return 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes());
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&gate);
    int started = 0;
    for (; started < wanted; started++) {
        trials[started].gate = &gate;
        if (pthread_create(&trials[started].thread, &attributes, pass_the_gate, &trials[started]))
            break;
    }
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++) {
        pthread_join(trials[i].thread, NULL);
        /* It counts against the limits until the kernel has forgotten it, a moment later. Under a
         * debugger that may take long, so the wait is bounded. */
        for (int tries = 0; tries < 1000 && !syscall(SYS_tgkill, getpid(), trials[i].id, 0);
             tries++)
            usleep(tries);
    }
    pthread_attr_destroy(&attributes);
    free(trials);
    return started;
}

/* OpenMP ends the process if it cannot start a thread, so a team grows only by threads that were
 * tried first. Teams start one at a time, or two could count on the same room. */
void threads_run(int threads, void (*work)(void *context, int thread), void *context) {
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    static _Thread_local int kept = 1; /* OpenMP keeps the last team that this thread led */
    if (threads == 1 || omp_in_parallel()) {
        work(context, 0);
        return;
    }
    const sigset_t before = signals_block();
    const bool grows = threads > kept;
    if (grows) {
        pthread_mutex_lock(&starting);
        const int wanted = (int)min_size(threads, threads_in_address_space(0));
        /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the pragma reads it. */
        threads = kept + (wanted > kept ? threads_that_start(wanted - kept) : 0);
    }
#pragma omp parallel num_threads(threads)
    {
        const int thread = omp_get_thread_num();
        if (thread == 0) {
            kept = omp_get_num_threads();
            if (grows)
                pthread_mutex_unlock(&starting);
            signals_restore(&before);
        }
        work(context, thread);
    }
}

static void take_in_order(void *context, int thread) {
    const OrderedLoop *loop = context;
#pragma omp for ordered schedule(static, 1) nowait
    for (int item = 0; item < loop->items; item++) {
        const bool prepared = loop->prepare(loop->context, item, thread);
#pragma omp ordered
        loop->finish(loop->context, prepared, thread);
    }
}

/* False if there would be no team of its own, since the loop would then be shared out among the
 * team that the caller is in. */
static bool run_in_order(int threads, OrderedLoop *loop) {
    if (threads == 1 || omp_in_parallel())
        return false;
    threads_run(threads, take_in_order, loop);
    return true;
}

#else

static bool run_in_order(int threads, OrderedLoop *loop) {
    (void)threads;
    (void)loop;
    return false;
}

int thread_count(int asked) {
    (void)asked;
    return 1;
}

int threads_that_fit(int threads, size_t bytes_each) {
    (void)bytes_each;
    return threads;
}

void threads_run(int threads, void (*work)(void *context, int thread), void *context) {
    (void)threads;
    work(context, 0);
}

#endif
