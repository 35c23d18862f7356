/* A way to play on from some position of a live game. */
#pragma once

#include "engine/analyser/analyser.h"
#include "engine/policy/tree.h"

/* Zero is no plan. */
typedef struct {
    const TreeNode *node;
    bool keeps_cap; /* true too where there is none */
    /* It is proven best within the cap or, if it does not keep that, at any depth; and then no plan
     * keeps the cap. */
    bool least;
    bool given;   /* by the player, so it is followed, good or bad */
    bool sampled; /* it was found among a sample of the guesses */

    /* What `node` points into, unless that belongs to the plan of an earlier position. */
    Policy *policy;
    PolicyTree tree;
} Plan;

void plan_clear(Plan *plan);

static inline Code plan_guess(const Plan *plan) {
    return plan->node ? plan->node->guess : NO_CODE;
}

/* The rest of a plan, which must outlive it. No plan if the step leaves it. `left` is the cap after
 * the step, as in `plan_find`. */
Plan plan_after(const Plan *plan, Step step, int left);

/* Whether these figures would be better than the plan's. Keeping to the cap comes first. */
bool beats_plan(Aim aim, Figures figures, bool keeps_cap, const Plan *plan);

enum { NO_CAP = INT32_MAX };

/* Searches until the stop, for a plan within `left` queries, or else for one at any depth. `left`
 * is NO_CAP, or may be 0 or less. The request has no `max_depth`. */
hb_status plan_find(Analyser *analyser, PolicyRequest request, int left, Stop stop, Plan *plan,
                    hb_error *error);
