#include "analysis/optima/best_so_far.h"

#include "analysis/optima/optimum.h"

static const double SECONDS_BETWEEN_SAVES = 2;

static bool would_improve(const BestSoFar *best, const Policy *policy) {
    const PolicyRequest *request = &best->own.request;
    const Play *play = policy->plays;
    return policy_worst(policy) <= request_cap(request) &&
           (request->first == NO_CODE || !play->depth || play->steps[0].guess == request->first) &&
           (!best->own.policy ||
            figures_compare(strategy_aim(request->strategy), policy_figures(policy),
                            policy_figures(best->own.policy)) < 0);
}

/* A copy of `policy`, but for the secrets that `rest` plays. NULL if out of memory. */
static Policy *spliced(const Game *game, const char *name, const Policy *policy,
                       const Policy *rest) {
    Policy *copy = policy_create(game, name);
    bool copied = copy;
    for (int i = 0; copied && i < policy->count; i++) {
        const int more = rest ? rest->plays[i].depth : 0;
        for (int step = 0; step < (more ? 1 : policy->plays[i].depth); step++)
            copied &= play_append(&copy->plays[i], policy->plays[i].steps[step]);
        for (int step = 0; step < more; step++)
            copied &= play_append(&copy->plays[i], rest->plays[i].steps[step]);
    }
    if (!copied)
        policy_free(copy);
    return copied ? copy : NULL;
}

static hb_status save(BestSoFar *best, hb_error *error) {
    const char *folder = best->run->options.checkpoint;
    const bool due = folder && best->unsaved && best->own.policy;
    best->unsaved = false;
    best->saved_at = clock_now();
    return due ? best_policies_write(folder, best->run->game, &best->saved, &best->own, error)
               : HB_OK;
}

hb_status best_offer(BestSoFar *best, Policy *found, hb_error *error) {
    if (!found || !would_improve(best, found)) {
        policy_free(found);
        return HB_OK;
    }
    policy_free(best->own.policy);
    best->own.policy = found;
    best->unsaved = true;
    best->run->standing.best = policy_total(found);
    return clock_now() > best->saved_at + SECONDS_BETWEEN_SAVES ? save(best, error) : HB_OK;
}

hb_status best_offer_part(BestSoFar *best, Policy *rest, hb_error *error) {
    Policy *whole = spliced(best->run->game, rest->strategy, best->own.policy, rest);
    policy_free(rest);
    return whole ? best_offer(best, whole, error) : OUT_OF_MEMORY(error);
}

/* A heuristic's policy keeps its name. One that a search found takes this request's. */
static const char *name_for(const PolicyRequest *request, const Policy *policy) {
    Strategy strategy = request->strategy;
    hb_error unknown;
    strategy_parse(policy->strategy, &strategy, &unknown);
    return strategy_name(strategy_is_exact(strategy) ? request->strategy : strategy);
}

hb_status best_open(BestSoFar *best, Run *run, const PolicyRequest *request, hb_error *error) {
    *best = (BestSoFar){.run = run, .own.request = *request, .saved_at = clock_now()};
    hb_status status = run->options.checkpoint ? best_policies_read(run->options.checkpoint,
                                                                    run->game, &best->saved, error)
                                               : HB_OK;
    for (int i = 0; i < best->saved.count && !status; i++) {
        const BestPolicy *saved = &best->saved.items[i];
        Policy *copy = spliced(run->game, name_for(request, saved->policy), saved->policy, NULL);
        status = copy ? best_offer(best, copy, error) : OUT_OF_MEMORY(error);
        if (is_same_request(&saved->request, request))
            best->own.width = saved->width;
    }
    return status;
}

hb_status best_close(BestSoFar *best, hb_status status, Policy **policy, hb_error *error) {
    hb_error failure;
    if (save(best, &failure) && status != HB_ERROR) {
        status = HB_ERROR;
        *error = failure;
    }
    best_policies_clear(&best->saved);
    *policy = best->own.policy;
    return status;
}
