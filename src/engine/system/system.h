/* All that the engine asks of the system: the clock, memory and threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "engine/system/error.h"

/* Seconds from an arbitrary start; never goes back. */
double clock_now(void);

/* The bytes that this process can still take: the least of the machine's free memory, the limits of
 * its control groups, and its own limit on address space. */
size_t memory_available(void);

/* A large zeroed block that takes memory only as it is touched. NULL if out of memory. */
void *pages_reserve(size_t bytes);
void pages_release(void *pages, size_t bytes);

enum { MAX_THREADS = 1024 };

/* How many threads to work with. `asked` is 0 for the default: OMP_NUM_THREADS, or else one for
 * each core that the control groups and Slurm allow. */
int thread_count(int asked);

/* Lowers a count, as far as 1, until threads of this size leave most of the memory free. */
int threads_that_fit(int threads, size_t bytes_each);

/* Calls `work` once on each of up to `threads` threads, and waits for them all. There are fewer
 * if the system will not start so many. The caller's is number 0, and the only one that gets
 * signals. */
void threads_run(int threads, void (*work)(void *context, int thread), void *context);

/* Calls `work` once for each item from 0, on whichever of those threads is free. */
void threads_for(int threads, int items, void (*work)(void *context, int item, int thread),
                 void *context);

/* The threads take turns to prepare an item. The thread that prepared one then waits until those
 * before it are finished, and finishes it with what `prepare` returned. */
void threads_in_order(int threads, int items, bool (*prepare)(void *context, int item, int thread),
                      void (*finish)(void *context, bool prepared, int thread), void *context);

void thread_yield(void);

#ifndef __wasi__
/* The rest is for the layers above the engine, since WebAssembly has no threads or signals. */
#include <signal.h>

typedef struct Thread Thread;

/* One more thread, which gets no signals. */
hb_status thread_start(Thread **thread, void (*work)(void *context), void *context,
                       hb_error *error);

/* Whether its work has ended, now or within this time. */
bool thread_wait(Thread *thread, double seconds);

/* Waits for its end, and frees it. */
void thread_join(Thread *thread);

/* Blocks every signal except those of a crash. Threads that start meanwhile keep them blocked. */
sigset_t signals_block(void);
void signals_restore(const sigset_t *before);
#endif
