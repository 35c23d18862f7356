/* An exact strategy is found by a ladder of questions to the search. Each rung has a cap on depth,
 * a width and a budget. It either proves a bound or finds a policy, and the cache keeps its work
 * for the next. */
#pragma once

#include "engine/analyser/state.h"
#include "engine/search/tuning.h"

typedef struct {
    Analyser *analyser;
    const PolicyRequest *request;
    const Position *start;
    PolicyResult *result; /* has the bounds so far; `lower_bound` is on `ladder_cost` */
    BestPolicy best;      /* its policy is NULL until one meets the request, and only improves */
    int cap;              /* the request's */
    bool unsaved;
    double saved_at;
} Ladder;

static inline Tuning ladder_tuning(const Ladder *ladder) {
    const Tuning *tuning = ladder->analyser->options.tuning;
    return tuning ? *tuning : DEFAULT_TUNING;
}

/* As `analyser_policy`. */
hb_status ladder_climb(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                       hb_error *error);

/* What the request wants least of: the total or, for most-within, the weight that is late. */
Total ladder_cost(const Ladder *ladder, const Policy *policy);

/* The request itself within this cap, with no budget. */
Question ladder_rung(const Ladder *ladder, int cap);

/* Unless `policy` is NULL, it gets one where the value is under the budget, and NULL otherwise. The
 * value is true whatever the status. */
hb_status ladder_try(Ladder *ladder, Question rung, Stop stop, Value *value, Policy **policy,
                     hb_error *error);

/* Whether it meets the request and is the best so far. */
bool ladder_would_improve(const Ladder *ladder, const Policy *policy);

/* Takes the policy, which may be NULL, and keeps it if so. */
hb_status ladder_offer(Ladder *ladder, Policy *found, hb_error *error);

/* The rungs for a run against the clock, which must have a good policy and bound whenever time runs
 * out. HB_OK once little is left but to break ties, or to say no. */
hb_status ladder_climb_timed(Ladder *ladder, hb_error *error);
