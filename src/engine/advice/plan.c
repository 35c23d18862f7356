#include "engine/advice/plan.h"

/* For a plan past the cap, once all the time has gone on looking for one within it. */
static const double SPARE_SECONDS = 0.3;

void plan_clear(Plan *plan) {
    policy_tree_clear(&plan->tree);
    policy_free(plan->policy);
    *plan = (Plan){0};
}

Plan plan_after(const Plan *plan, Step step, int left) {
    const TreeNode *node = node_after(plan->node, step);
    if (!node)
        return (Plan){0};
    /* A good reply may have brought the cap back within reach. */
    return (Plan){node, node->rest.worst <= left, plan->least && plan->keeps_cap,
                  .given = plan->given, .sampled = plan->sampled};
}

bool beats_plan(Aim aim, Figures figures, bool keeps_cap, const Plan *plan) {
    if (!plan->node || keeps_cap != plan->keeps_cap)
        return !plan->node || keeps_cap;
    return figures_compare(aim, figures, plan->node->rest) < 0;
}

hb_status plan_find(Analyser *analyser, PolicyRequest request, int left, Stop stop, Plan *plan,
                    hb_error *error) {
    PolicyResult result = {0};
    request.max_depth = left == NO_CAP ? 0 : left;
    analyser_set_stop(analyser, stop);
    hb_status status = left > 0 ? analyser_policy(analyser, &request, &result, error) : HB_NO;
    bool least = status == HB_OK;
    if (status == HB_NO || (status == HB_TIMEOUT && !result.policy && result.too_deep.worst)) {
        const bool hopeless = status == HB_NO;
        request.max_depth = 0;
        if (stop.deadline < clock_now() + SPARE_SECONDS)
            stop.deadline = clock_now() + SPARE_SECONDS;
        analyser_set_stop(analyser, stop);
        status = analyser_policy(analyser, &request, &result, error);
        least = status == HB_OK && (hopeless || policy_worst(result.policy) <= left);
    }
    *plan = (Plan){.sampled = result.sampled, .policy = result.policy};
    if (status == HB_ERROR || (plan->policy && policy_tree(plan->policy, &plan->tree, error))) {
        plan_clear(plan);
        return HB_ERROR;
    }
    plan->node = plan->tree.nodes;
    plan->keeps_cap = plan->node && plan->node->rest.worst <= left;
    plan->least = least;
    return HB_OK;
}
