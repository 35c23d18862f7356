#include "base/threads.h"

#include <omp.h>
#include <string.h>

#include "base/array.h"

static int at_most(int count, int most) {
    return count < most ? count : most;
}

int thread_count(int asked) {
    int count = asked ? asked : omp_get_max_threads();
    /* OpenMP takes any OMP_NUM_THREADS, and then overflows its stack in starting the team. */
    if (count < 1 || count > MAX_THREADS)
        count = at_most(omp_get_num_procs(), MAX_THREADS);
    return at_most(count, omp_get_thread_limit());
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

void threads_run(int count, void (*work)(void *context, int thread), void *context) {
    const sigset_t before = signals_block();
#pragma omp parallel num_threads(count)
    {
        const int thread = omp_get_thread_num();
        if (thread == 0)
            signals_restore(&before);
        work(context, thread);
    }
}

hb_status thread_start(pthread_t *thread, void *(*work)(void *context), void *context,
                       hb_error *error) {
    const sigset_t before = signals_block();
    const int cause = pthread_create(thread, NULL, work, context);
    signals_restore(&before);
    return cause ? FAIL(error, "cannot start a thread: %s", strerror(cause)) : HB_OK;
}
