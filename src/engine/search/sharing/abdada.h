/* Work sharing, after Weill's ABDADA (1996). Every worker runs the whole search. In a loop over
 * tasks it takes those that nobody has claimed, in two passes, and then joins the rest, where it
 * finds smaller tasks to take. Results travel only as facts, through the cache.
 *
 *     Tasks tasks = tasks_begin(...);
 *     while (tasks_next(&tasks))
 *         if (!done[tasks.task] && task_claim(&tasks, key_of(tasks.task), IF_FREE))
 *             work(tasks.task);
 *
 * Claims are advice: two keys may share a slot, and news from other ranks comes late, which changes
 * the order of the work and never its result. */
#pragma once

#include "engine/search/state.h"

typedef enum { PASS_IN_ORDER, PASS_SCATTERED, PASS_JOIN } Pass;

typedef struct {
    int task;
    int count;
    int step;
    Pass pass;
    bool shared;     /* if not, the loop is a plain one */
    int passed_over; /* the tasks that this pass has left for the next */
    int loop_slot;   /* the claim that tells whether other ranks are in this loop */
    int held_slot;   /* or -1 */
    int thread;
    Search *search;
} Tasks;

static inline int claim_slot(Fingerprint key) {
    return (int)(key.high >> 32) & (CLAIM_SLOTS - 1);
}

/* `key` is what a worker claims before it enters the loop. */
static inline Tasks tasks_begin(const Worker *worker, int count, Fingerprint key, bool shared) {
    return (Tasks){.count = count,
                   .shared = shared,
                   .loop_slot = claim_slot(key),
                   .held_slot = -1,
                   .thread = (int)(worker - worker->search->workers),
                   .search = worker->search};
}

/* Gives up the claim in hand; for leaving the loop. */
static inline void tasks_end(Tasks *tasks) {
    if (tasks->held_slot >= 0)
        atomic_fetch_sub(&tasks->search->claims[tasks->held_slot], 1);
    tasks->held_slot = -1;
}

/* How many tasks this worker has not left to others. After the first pass, few are left to do. */
static inline int tasks_dealt_with(const Tasks *tasks) {
    return tasks->pass == PASS_IN_ORDER ? tasks->step - tasks->passed_over : tasks->count;
}

bool tasks_next_shared(Tasks *tasks);

static inline bool tasks_next(Tasks *tasks) {
    return tasks->shared ? tasks_next_shared(tasks) : (tasks->task = tasks->step++) < tasks->count;
}

/* When to take a task before the last pass, in which all are joined. */
typedef enum {
    IF_FREE,
    IF_LEFT_OVER, /* likewise, but not in the first pass */
    TOGETHER,     /* at once */
} Manner;

/* In a shared loop, whether to work on the task now; if not, it comes round again. */
bool task_claim(Tasks *tasks, Fingerprint key, Manner manner);
