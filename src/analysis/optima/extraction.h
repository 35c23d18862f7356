/* One question to the search: the value of a game, or a policy that reaches it. */
#pragma once

#include "policy/policy.h"
#include "policy/strategy.h"
#include "search/search.h"

typedef struct {
    Step after; /* unless its guess is NO_CODE, the query is about the secrets that fit this */
    Code first; /* forces the opening, unless it is NO_CODE */
    int cap;
    Total budget;
    Scope scope;
    Strategy strategy; /* names the policy */
} Query;

/* As `solve`. After HB_TIMEOUT the value is the best bound that any worker proved. */
hb_status query_value(Search *search, const Query *query, Value *value, hb_error *error);

/* Some policy must keep to the cap. It is written down a level at a time, each position a job.
 * Secrets that the query is not about get no steps. */
hb_status query_policy(Search *search, const Query *query, Policy **policy, hb_error *error);
