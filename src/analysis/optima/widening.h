/* Better policies by ever wider narrow searches. Each round goes through the parts of the best
 * policy's opening, so that little is lost when time runs out, and then through other openings. */
#pragma once

#include "analysis/optima/best_so_far.h"

/* Starts zeroed. The width that is done is in the best policy. */
typedef struct {
    int reply;       /* the next part of this round; past the last, the openings */
    int idle_rounds; /* the last ones that found nothing better */
    bool gained;     /* in this round */
} Widening;

/* Works to the end of the round, or until the stop. No policy is shallower than `least_worst`. */
hb_status widen(Widening *widening, BestSoFar *best, int least_worst, Stop stop, hb_error *error);
