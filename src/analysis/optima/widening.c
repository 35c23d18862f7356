#include "analysis/optima/widening.h"

#include "analysis/optima/optimum.h"

static int next_width(int width) {
    return min_int(width + max_int(1, width / 2), MAX_CODES);
}

/* Looks for a policy within the query's budget, and offers it. */
static hb_status attempt(Widening *widening, BestSoFar *best, Query query, Stop stop,
                         hb_error *error) {
    Policy *found = NULL;
    hb_status status = query_ask(best->run, &query, stop, &(Value){0}, &found, error);
    if (!found)
        return status;
    widening->gained = true;
    return (query.after.guess == NO_CODE ? best_offer : best_offer_part)(best, found, error);
}

/* What the policy spends after its opening on the secrets that give this reply. */
static Total total_after(const Policy *policy, Reply reply) {
    Total total = 0;
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++)
        if (play->depth && play->steps[0].reply == reply)
            total += play->weight * (play->depth - 1);
    return total;
}

static hb_status improve_parts(Widening *widening, BestSoFar *best, int width, Stop stop,
                               hb_error *error) {
    const PolicyRequest *request = &best->own.request;
    for (; best->own.policy && widening->reply <= reply_win(best->run->game->rules);
         widening->reply++) {
        const Policy *policy = best->own.policy;
        Query query = query_for(request, cap_below(cap_to_beat(request, policy)));
        query.budget = total_after(policy, (Reply)widening->reply);
        if (!query.budget)
            continue;
        query.scope = (Scope){.width = width};
        query.first = NO_CODE;
        query.after = (Step){policy->plays[0].steps[0].guess, (Reply)widening->reply};
        hb_status status = attempt(widening, best, query, stop, error);
        if (status)
            return status;
    }
    return HB_OK;
}

/* Each opening costs about what all the parts of one do, so fewer are tried. */
static hb_status improve_opening(Widening *widening, BestSoFar *best, int width, Stop stop,
                                 hb_error *error) {
    const PolicyRequest *request = &best->own.request;
    if (request->first != NO_CODE && best->own.policy)
        return HB_OK;
    Query query = query_for(request, cap_to_beat(request, best->own.policy));
    query.scope = (Scope){.width = best->own.policy ? max_int(1, 2 * width / 3) : width};
    query.budget = best->own.policy ? policy_total(best->own.policy) : NO_POLICY;
    return attempt(widening, best, query, stop, error);
}

hb_status widen(Widening *widening, BestSoFar *best, int least_worst, Stop stop, hb_error *error) {
    const PolicyRequest *request = &best->own.request;
    const int width = next_width(best->own.width);
    hb_status status = HB_OK;
    if (request->strategy != LEAST_WORST || !best->own.policy) {
        status = improve_parts(widening, best, width, stop, error);
        status = status ? status : improve_opening(widening, best, width, stop, error);
    }
    if (!status && best->own.policy && strategy_aim(request->strategy) == WORST_FIRST &&
        policy_worst(best->own.policy) > least_worst) {
        Query shallower = query_for(request, policy_worst(best->own.policy) - 1);
        shallower.scope = (Scope){width, true};
        status = attempt(widening, best, shallower, stop, error);
    }
    if (status)
        return status;
    best->own.width = width;
    best->unsaved = true;
    *widening = (Widening){.idle_rounds = widening->gained ? 0 : widening->idle_rounds + 1};
    return HB_OK;
}
