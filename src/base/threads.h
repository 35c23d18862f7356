/* Every thread starts here, with signals blocked, so that they reach only the main thread. */
#pragma once

#include <pthread.h>
#include <signal.h>

#include "base/error.h"

enum { MAX_THREADS = 1024 };

/* How many threads to work with. `asked` is 0 for OpenMP's default. */
int thread_count(int asked);

/* Calls `work` once on each thread of an OpenMP team, numbered from 0, and waits for them all. It
 * may use `omp for`, `omp single` and tasks. The team can be smaller than `count`. */
void threads_run(int count, void (*work)(void *context, int thread), void *context);

/* One more thread, for the caller to join. */
hb_status thread_start(pthread_t *thread, void *(*work)(void *context), void *context,
                       hb_error *error);

/* Makes signals wait, but for those of a crash. Threads that start meanwhile never get any. */
sigset_t signals_block(void);
void signals_restore(const sigset_t *before);
