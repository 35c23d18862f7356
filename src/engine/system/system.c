#include "engine/system/system.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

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

#ifdef __wasi__

/* A module cannot ask, and a phone's browser may grant little more. */
size_t memory_available(void) {
    return 512 << 20;
}

void *pages_reserve(size_t bytes) {
    enum { ALIGNMENT = 128 };
    void *pages = NULL;
    return posix_memalign(&pages, ALIGNMENT, bytes) ? NULL : memset(pages, 0, bytes);
}

void pages_release(void *pages, size_t bytes) {
    (void)bytes;
    free(pages);
}

void thread_yield(void) {}

#else

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/system/array.h"
#include "engine/system/minmax.h"

/* The number after `label` at the start of a line, times `unit`. SIZE_MAX if there is none. */
static size_t read_size(const char *folder, const char *name, const char *label, size_t unit) {
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    size_t size = SIZE_MAX;
    while (file && size == SIZE_MAX && fgets(text, sizeof text, file)) {
        if (strncmp(text, label, strlen(label)) != 0)
            continue;
        char *end = NULL;
        const size_t number = strtoull(text + strlen(label), &end, 10);
        size = end > text + strlen(label) ? number * unit : SIZE_MAX;
    }
    if (file)
        fclose(file);
    return size;
}

/* `line` is one of /proc/self/cgroup, "ID:CONTROLLERS:PATH". A group's parents limit it too. Files
 * that it has cached make way for us, so only its other memory counts as taken. */
static size_t left_in_group(const char *root, const char *line) {
    const char *unified = strstr(line, "::/");
    const char *path = unified ? unified : strstr(line, "memory:/");
    if (!path)
        return SIZE_MAX;
    char folder[PATH_MAX];
    const int top =
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, unified ? "" : "/memory");
    path = strchr(path, '/');
    snprintf(folder + top, sizeof folder - top, "%.*s", (int)strcspn(path, "\n"), path);
    size_t left = SIZE_MAX;
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + top, '/')) {
        *end = '\0';
        const size_t limit =
            read_size(folder, unified ? "memory.max" : "memory.limit_in_bytes", "", 1);
        const size_t taken = read_size(folder, "memory.stat", unified ? "anon " : "total_rss ", 1);
        if (limit != SIZE_MAX)
            left = min_size(left, limit - (taken == SIZE_MAX ? 0 : min_size(taken, limit)));
    }
    return left;
}

size_t memory_available_under(const char *root) {
    size_t left = read_size(root, "proc/meminfo", "MemAvailable:", 1024);
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    while (groups && fgets(line, sizeof line, groups))
        left = min_size(left, left_in_group(root, line));
    if (groups)
        fclose(groups);
    return left;
}

size_t memory_available(void) {
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY)
        return memory_available_under("");
    const size_t taken = read_size("/proc/self", "status", "VmSize:", 1024);
    return min_size(memory_available_under(""),
                    space.rlim_cur - (taken == SIZE_MAX ? 0 : min_size(taken, space.rlim_cur)));
}

void *pages_reserve(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    /* Tables and the cache are read at random, which misses the TLB on small pages. */
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

void pages_release(void *pages, size_t bytes) {
    if (pages)
        munmap(pages, bytes);
}

sigset_t signals_block(void) {
    static const int CRASHES[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    sigset_t blocked;
    sigfillset(&blocked);
    for (int i = 0; i < COUNT_OF(CRASHES); i++)
        sigdelset(&blocked, CRASHES[i]);
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

void signals_restore(const sigset_t *before) {
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

void thread_yield(void) {
    sched_yield();
}

struct Thread {
    pthread_t id;
    int ending; /* an eventfd, which wakes the thread that waits */
    atomic_bool ended;
    void (*work)(void *context);
    void *context;
};

static void *work_and_end(void *context) {
    Thread *thread = context;
    thread->work(thread->context);
    thread->ended = true;
    eventfd_write(thread->ending, 1);
    return NULL;
}

static void thread_free(Thread *thread) {
    if (thread->ending >= 0)
        close(thread->ending);
    free(thread);
}

hb_status thread_start(Thread **thread, void (*work)(void *context), void *context,
                       hb_error *error) {
    Thread *started = malloc(sizeof *started);
    if (!started)
        return OUT_OF_MEMORY(error);
    *started = (Thread){.ending = eventfd(0, EFD_CLOEXEC), .work = work, .context = context};
    const sigset_t before = signals_block();
    const int cause =
        started->ending < 0 ? errno : pthread_create(&started->id, NULL, work_and_end, started);
    signals_restore(&before);
    if (cause) {
        thread_free(started);
        return FAIL(error, "cannot start a thread: %s", strerror(cause));
    }
    *thread = started;
    return HB_OK;
}

bool thread_wait(Thread *thread, double seconds) {
    struct pollfd ending = {.fd = thread->ending, .events = POLLIN};
    return poll(&ending, 1, (int)ceil(1000 * seconds)) > 0 && thread->ended;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    thread_free(thread);
}

#endif

#ifdef _OPENMP

#include <omp.h>

int thread_count(int asked) {
    int count = asked ? asked : omp_get_max_threads();
    /* OpenMP takes any OMP_NUM_THREADS, and then overflows its stack in starting the team. */
    if (count < 1 || count > MAX_THREADS)
        count = (int)min_size(omp_get_num_procs(), MAX_THREADS);
    return (int)min_size(count, omp_get_thread_limit());
}

void threads_run(int threads, void (*work)(void *context, int thread), void *context) {
    if (threads == 1) {
        work(context, 0);
        return;
    }
    const sigset_t before = signals_block();
#pragma omp parallel num_threads(threads)
    {
        const int thread = omp_get_thread_num();
        if (thread == 0)
            signals_restore(&before);
        work(context, thread);
    }
}

#else

int thread_count(int asked) {
    (void)asked;
    return 1;
}

void threads_run(int threads, void (*work)(void *context, int thread), void *context) {
    (void)threads;
    work(context, 0);
}

#endif
