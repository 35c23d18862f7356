/* The best policy that a run against the clock has. It only ever improves, and the checkpoint, if
 * there is one, keeps it for the next run. */
#pragma once

#include "analysis/checkpoint/best_policies.h"
#include "analysis/question.h"

typedef struct {
    Run *run;
    BestPolicy own; /* its policy is NULL until one meets the request */
    BestPolicies saved;
    bool unsaved;
    double saved_at;
} BestSoFar;

/* Starts from the best of the checkpoint's. It is to be closed whatever the status. */
hb_status best_open(BestSoFar *best, Run *run, const PolicyRequest *request, hb_error *error);

/* Takes the policy, which may be NULL, and keeps it if it meets the request and is better. */
hb_status best_offer(BestSoFar *best, Policy *found, hb_error *error);

/* The same for the best policy, changed to follow `rest` after its opening wherever that plays. */
hb_status best_offer_part(BestSoFar *best, Policy *rest, hb_error *error);

/* Saves the policy, and hands it over. Returns `status`, or the failure to save. */
hb_status best_close(BestSoFar *best, hb_status status, Policy **policy, hb_error *error);
