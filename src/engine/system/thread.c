/* Single threads, beside those of OpenMP. */
#include "engine/system/system.h"

#ifdef __wasi__

void thread_yield(void) {}

#else

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "engine/system/array.h"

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
