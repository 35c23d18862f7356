/* Under MPI, rank 0 deals out the lots as the other ranks ask for them, and they send it each
 * outcome. So only rank 0 reads the lists and writes the results. Only its main thread calls these.
 */
#pragma once

#include "library/batch/crew.h"

#define SECONDS_BETWEEN_MESSAGES 0.001

typedef struct {
    const Plan *plan;
    Foreman foreman;
    Crew *crew; /* of rank 0, from which the lots are taken */
    int ranks_at_work;
    bool has_stopped;
} Dispatch;

/* Does nothing if there are no other ranks, or if the plan has them work together. */
Dispatch dispatch_start(const Plan *plan, Foreman foreman, Crew *crew);

/* Answers the messages that have come. */
void dispatch_attend(Dispatch *dispatch);

void dispatch_stop(Dispatch *dispatch);
