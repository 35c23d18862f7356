#include "engine/advice/errand.h"

#include <stdlib.h>

/* The extra time for a plan that breaks the cap, when none within it was found by the deadline. */
static const double SPARE_SECONDS = 0.3;

typedef struct {
    FindingSink *sink;
    void *context;
} Listener;

static hb_status send_plan(const Listener *listener, FindingKind kind, const Policy *policy,
                           hb_error *error) {
    CodeList moves;
    if (policy_moves(policy, &moves, error))
        return HB_ERROR;
    const hb_status status =
        listener->sink(listener->context, (Finding){kind, {moves.codes, moves.count}}, error);
    free(moves.codes);
    return status;
}

static void send_improvement(void *listener, const Policy *policy) {
    hb_error ignored; /* the best plan is sent again at the end, and a failure then is reported */
    send_plan(listener, SOME_PLAN, policy, &ignored);
}

static hb_status send_quick_guess(Analyser *analyser, Steps after, const Listener *listener,
                                  hb_error *error) {
    Code guess = NO_CODE;
    if (analyser_quick_guess(analyser, after, &guess, error) == HB_ERROR)
        return HB_ERROR;
    return guess == NO_CODE
               ? HB_OK
               : listener->sink(listener->context, (Finding){QUICK_GUESS, {&guess, 1}}, error);
}

hb_status errand_run(Analyser *analyser, const Brief *brief, const Errand *errand, Stop stop,
                     FindingSink *sink, void *context, hb_error *error) {
    Listener listener = {sink, context};
    const int left = queries_left(brief, errand->after.count);
    PolicyRequest request = {brief_strategy(brief),        errand->first,
                             left == UNLIMITED ? 0 : left, .after = errand->after,
                             .improved = send_improvement, .context = &listener};
    analyser_set_stop(analyser, stop);
    if (errand->wants_quick_guess && send_quick_guess(analyser, errand->after, &listener, error))
        return HB_ERROR;

    PolicyResult result = {0};
    hb_status status = left > 0 ? analyser_policy(analyser, &request, &result, error) : HB_NO;
    const bool hopeless = status == HB_NO;
    if (hopeless && sink(context, (Finding){.kind = CAP_HOPELESS}, error))
        return HB_ERROR;
    if (hopeless || (status == HB_TIMEOUT && !result.policy && result.too_deep.worst)) {
        request.max_depth = 0;
        stop.deadline += stop.deadline > 0 ? SPARE_SECONDS : 0;
        analyser_set_stop(analyser, stop);
        status = analyser_policy(analyser, &request, &result, error);
    }
    if (status != HB_ERROR && result.policy) {
        const bool proven = !status && (hopeless || policy_worst(result.policy) <= left);
        const FindingKind unproven = result.sampled ? SAMPLED_PLAN : SOME_PLAN;
        status = send_plan(&listener, proven ? PROVEN_PLAN : unproven, result.policy, error);
    }
    policy_free(result.policy);
    return status == HB_ERROR ? HB_ERROR : HB_OK;
}
