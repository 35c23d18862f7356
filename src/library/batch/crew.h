/* The threads of one rank, at work on a plan's lots within one budget of threads and memory.
 *
 * The budget is cut into shares, each a thread and its part of the memory. A lot takes one share,
 * or more if it is large, and is worked on in a lane of its own. Once no lot is left to start, the
 * searches that still run take over the threads that come free. */
#pragma once

#include "library/batch/plan.h"
#include "library/batch/record.h"

typedef struct Crew Crew;

/* Both are called on the lanes' threads. `begin` may be NULL, and `finish` takes the outcome. */
typedef struct {
    void (*begin)(void *context, int assignment);
    void (*finish)(void *context, int assignment, Outcome outcome);
    void *context;
    const atomic_int *interrupts; /* may be NULL */
} Foreman;

hb_status crew_start(const Plan *plan, Foreman foreman, Crew **started, hb_error *error);

/* For a crew with no lot waiting. `last` says that there will be no more. */
void crew_give(Crew *crew, Lots lots, bool last);

/* Whether it has threads to spare and no lot to start, and more may come. */
bool crew_wants_lots(Crew *crew);

/* Takes the next lot away for another rank, or several that are small. It may take none. */
Lots crew_hand_on(Crew *crew);

/* The assignments in hand end with what they have so far, and no more are begun. */
void crew_stop(Crew *crew);

/* Whether all its work is over, now or within about this time. */
bool crew_wait(Crew *crew, double seconds);

/* Once its work is over. */
void crew_free(Crew *crew);
