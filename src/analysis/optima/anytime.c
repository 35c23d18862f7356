#include "analysis/optima/anytime.h"

#include "analysis/optima/optimum.h"
#include "base/array.h"
#include "policy/heuristic.h"

/* How long the quickest policy of all may outlast the time limit, in seconds. */
static const double GRACE = 0.7;
static const double SHARE_FOR_HEURISTICS = 0.25;

/* Frees whichever it does not keep. Either may be NULL. */
static void keep_better(const PolicyRequest *request, Policy *found, Policy **kept) {
    if (found && policy_worst(found) <= request_cap(request) &&
        (!*kept || figures_compare(strategy_aim(request->strategy), policy_figures(found),
                                   policy_figures(*kept)) < 0)) {
        policy_free(*kept);
        *kept = found;
    } else {
        policy_free(found);
    }
}

hb_status anytime_policy(Run *run, const PolicyRequest *request, PolicyResult *result,
                         hb_error *error) {
    static const Strategy CHEAPEST_FIRST[] = {FIRST_POSSIBLE, ENTROPY};
    const Stop limit = run->options.stop;
    const double share =
        limit.deadline - (1 - SHARE_FOR_HEURISTICS) * (limit.deadline - clock_now());
    Policy *best = NULL;
    hb_status status = HB_OK;
    for (int i = 0; i < COUNT_OF(CHEAPEST_FIRST) && status != HB_ERROR; i++) {
        const Stop stop = {best ? share : limit.deadline + GRACE, limit.interrupts};
        Policy *found = NULL;
        if (!strategy_check(CHEAPEST_FIRST[i], run->game, error))
            status = heuristic_policy(run->game, CHEAPEST_FIRST[i], request->first,
                                      run->options.threads, &stop, &found, error);
        keep_better(request, found, &best);
    }
    if (status != HB_ERROR)
        status = optimum_find(run, request, result, error);
    if (status == HB_TIMEOUT)
        result->policy = best;
    else
        policy_free(best);
    return status;
}
