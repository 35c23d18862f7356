/* The exact strategies, searched to their end. */
#pragma once

#include "analysis/question.h"

static inline int request_cap(const PolicyRequest *request) {
    return request->max_depth ? min_int(request->max_depth, UNCAPPED) : UNCAPPED;
}

/* The cap of the policies that may be better than this one, which may be NULL. */
static inline int cap_to_beat(const PolicyRequest *request, const Policy *policy) {
    return policy && strategy_aim(request->strategy) == WORST_FIRST ? policy_worst(policy)
                                                                    : request_cap(request);
}

/* For the whole game, with no budget. */
Query query_for(const PolicyRequest *request, int cap);

/* Puts the query to all ranks. Unless `policy` is NULL, it gets one where the value is under the
 * budget, and NULL otherwise. The value is true whatever the status. */
hb_status query_ask(Run *run, const Query *query, Stop stop, Value *value, Policy **policy,
                    hb_error *error);

/* As `run_policy`, but with no policy after HB_TIMEOUT. `result` holds the bounds known so far. */
hb_status optimum_find(Run *run, const PolicyRequest *request, PolicyResult *result,
                       hb_error *error);
