#include "engine/analyser/ladder.h"

#include <stdlib.h>

#include "engine/analyser/reason.h"
#include "engine/policy/verify.h"

static const double SECONDS_BETWEEN_SAVES = 2;

Question ladder_rung(const Ladder *ladder, int cap) {
    const PolicyRequest *request = ladder->request;
    return (Question){.after = request->after,
                      .first = request->first,
                      .then = request->then,
                      .cap = cap,
                      .budget = NO_POLICY,
                      .scope = {min_int(request->width, MAX_CODES),
                                request->strategy == LEAST_WORST || request->within,
                                request->within ? max_int(ladder->cap - request->within, 0) : 0},
                      .strategy = request->strategy};
}

Total ladder_cost(const Ladder *ladder, const Policy *policy) {
    const int within = ladder->request->within;
    return within ? policy_late_weight(policy, within) : policy_total(policy);
}

/* As the search counts it. */
static Total total_in_scope(const Policy *policy, const Question *rung) {
    return rung->scope.depth_only ? policy_late_weight(policy, rung->cap - rung->scope.spare)
                                  : policy_total(policy);
}

/* Nothing is called proven until the verifier, which shares no code with the search, agrees. */
static hb_status confirm(const Game *game, const Policy *policy, const Question *rung, Total total,
                         hb_error *error) {
    Game *rest = NULL;
    hb_error fault;
    hb_status status = game_after(game, rung->after.items, rung->after.count, &rest, &fault);
    status = status ? status : policy_verify(rest, policy, NULL, &fault);
    game_free(rest);
    if (!status && (total_in_scope(policy, rung) != total || policy_worst(policy) > rung->cap))
        status = DENY(&fault, "it has worst %d and total %lld, where the search found %lld",
                      policy_worst(policy), total_in_scope(policy, rung), total);
    if (status == HB_NO)
        return FAIL(error, "the policy contradicts the search, so nothing is proven: %.800s",
                    fault.message);
    return status ? OUT_OF_MEMORY(error) : HB_OK;
}

hb_status ladder_try(Ladder *ladder, Question rung, Stop stop, Value *value, Policy **policy,
                     hb_error *error) {
    Analyser *analyser = ladder->analyser;
    Answer answer;
    rung.kind = ASK_VALUE;
    analyser->report.stage = "searching";
    hb_status status = analyser_ask(analyser, &rung, stop, &answer, error);
    *value = answer.value;
    if (status || !policy || !value->exact || value->total >= rung.budget)
        return status;
    if (!rung.scope.width && !rung.scope.depth_only &&
        rung.after.count == ladder->request->after.count)
        analyser->report.bound = value->total;
    rung.kind = ASK_POLICY;
    analyser->report.stage = analyser->timed_from > 0 ? "searching" : "breaking ties";
    /* What took long to find is worth the time to write down. */
    status = analyser_ask(analyser, &rung, analyser->options.stop, &answer, error);
    status = status ? status : confirm(analyser->game, answer.policy, &rung, value->total, error);
    if (status)
        policy_free(answer.policy);
    *policy = status ? NULL : answer.policy;
    return status;
}

static bool is_saved(const Ladder *ladder) {
    const Host *host = ladder->analyser->options.host;
    return host && host->save_policy && !ladder->request->after.count;
}

static hb_status save(Ladder *ladder, hb_error *error) {
    const Host *host = ladder->analyser->options.host;
    const bool due = is_saved(ladder) && ladder->unsaved && ladder->best.policy;
    ladder->unsaved = false;
    ladder->saved_at = clock_now();
    return due ? host->save_policy(host->context, &ladder->best, error) : HB_OK;
}

static Figures figures_for(const Ladder *ladder, const Policy *policy) {
    return (Figures){policy_worst(policy), ladder_cost(ladder, policy)};
}

bool ladder_would_improve(const Ladder *ladder, const Policy *policy) {
    const PolicyRequest *request = ladder->request;
    return policy_worst(policy) <= ladder->cap &&
           policy_begins_with(policy, request_forced(request)) &&
           (!ladder->best.policy ||
            figures_compare(strategy_aim(request->strategy), figures_for(ladder, policy),
                            figures_for(ladder, ladder->best.policy)) < 0);
}

static void note_if_too_deep(Ladder *ladder, const Policy *policy) {
    Figures *nearest = &ladder->result->too_deep;
    const Figures figures = policy_figures(policy);
    if (figures.worst > ladder->cap &&
        policy_begins_with(policy, request_forced(ladder->request)) &&
        (!nearest->worst || figures_compare(WORST_FIRST, figures, *nearest) < 0))
        *nearest = figures;
}

hb_status ladder_offer(Ladder *ladder, Policy *found, hb_error *error) {
    if (found)
        note_if_too_deep(ladder, found);
    if (!found || !ladder_would_improve(ladder, found)) {
        policy_free(found);
        return HB_OK;
    }
    policy_free(ladder->best.policy);
    ladder->best.policy = found;
    ladder->unsaved = true;
    ladder->analyser->report.best = ladder_cost(ladder, found);
    if (ladder->request->improved)
        ladder->request->improved(ladder->request->context, found);
    return clock_now() > ladder->saved_at + SECONDS_BETWEEN_SAVES ? save(ladder, error) : HB_OK;
}

/* A heuristic's policy keeps its name. One that a search found takes this request's. */
static const char *name_for(const PolicyRequest *request, const Policy *policy) {
    Strategy strategy = request->strategy;
    hb_error unknown;
    strategy_parse(policy->strategy, &strategy, &unknown);
    return strategy_name(strategy_is_exact(strategy) ? request->strategy : strategy);
}

static hb_status resume(Ladder *ladder, hb_error *error) {
    const Host *host = ladder->analyser->options.host;
    const BestPolicies *saved = &(BestPolicies){0};
    hb_status status =
        is_saved(ladder) ? host->saved_policies(host->context, &saved, error) : HB_OK;
    for (int i = 0; i < saved->count && !status; i++) {
        const BestPolicy *one = &saved->items[i];
        Policy *copy = policy_splice(one->policy, name_for(ladder->request, one->policy), NULL);
        status = copy ? ladder_offer(ladder, copy, error) : OUT_OF_MEMORY(error);
        if (is_same_request(&one->request, &ladder->best.request))
            ladder->best.width = one->width;
    }
    return status;
}

/* Where only the depth matters any policy will do, and a narrow search may find one far sooner.
 * With many replies it would not: most of its time goes on pricing guesses, as in an exact search.
 */
static hb_status try_narrowly(Ladder *ladder, Question rung, hb_error *error) {
    enum { WIDEST = 4, WIDER = 4 };
    Policy **policy = &ladder->result->policy;
    hb_status status = HB_OK;
    if (!has_few_replies(ladder->analyser->game->rules))
        return HB_OK;
    for (rung.scope.width = 1; rung.scope.width <= WIDEST && !status && !*policy;
         rung.scope.width *= WIDER)
        status =
            ladder_try(ladder, rung, ladder->analyser->options.stop, &(Value){0}, policy, error);
    return status;
}

/* Whether any policy keeps to the cap. A total is far more work to rule out than that. */
static hb_status try_depth(Ladder *ladder, int cap, Value *value, hb_error *error) {
    Question rung = ladder_rung(ladder, cap);
    rung.scope = (Scope){rung.scope.width, .depth_only = true};
    return ladder_try(ladder, rung, ladder->analyser->options.stop, value, NULL, error);
}

/* The least worst is sought from below, so most of its caps fail. A user's cap seldom does, and
 * after a given opening a total that fails does so quickly too. Under counts with any code as a
 * guess, look-alikes are soon told apart, and the work on a total serves the next cap as well. */
static bool asks_depth_first(const Ladder *ladder) {
    const PolicyRequest *request = ladder->request;
    const Analyser *analyser = ladder->analyser;
    if (request->width || request->at_hand || request->strategy == LEAST_WORST ||
        (analyser->game->rules.replies == REPLIES_COUNTS && analyser->symmetries->all_keep_guesses))
        return false;
    return request->strategy == OPTIMAL_WORST || (request->max_depth && request->first == NO_CODE);
}

static hb_status try_within(Ladder *ladder, int cap, Value *value, hb_error *error) {
    const PolicyRequest *request = ladder->request;
    const Question rung = ladder_rung(ladder, cap);
    Policy **policy = &ladder->result->policy;
    hb_status status = HB_OK;
    Value depth = {0};
    if (request->strategy == LEAST_WORST && !request->width)
        status = try_narrowly(ladder, rung, error);
    else if (asks_depth_first(ladder))
        status = try_depth(ladder, cap, &depth, error);
    if (status || *policy || depth.total == NO_POLICY)
        return status;
    return ladder_try(ladder, rung, ladder->analyser->options.stop, value, policy, error);
}

static hb_status deny_depth(const Ladder *ladder, hb_error *error) {
    const PolicyRequest *request = ladder->request;
    const char *opening = request->first == NO_CODE ? "" : " with this opening";
    if (!request->width) {
        error_describe(error, "no policy%s keeps to a depth of %d", opening, request->max_depth);
        /* Where the secrets are simply too many, any few of them would be a reason. */
        if (position_bound(ladder->start, ladder->cap).total < NO_POLICY)
            add_reason(ladder->analyser, request->after, ladder->cap, error);
        return HB_NO;
    }
    error_describe(
        error, "a search of width %d found no policy%s within a depth of %d, which proves nothing",
        request->width, opening, request->max_depth);
    return HB_TIMEOUT;
}

/* Climbing one cap at a time is quickest where the least worst is near its bound, because a tight
 * cap prunes most. In a deep game this halves the way instead, from the depth of any policy. */
static hb_status leap_to_least_cap(Ladder *ladder, int *least, hb_error *error) {
    const Stop stop = ladder->analyser->options.stop;
    Value value;
    hb_status status =
        ladder_try(ladder, ladder_rung(ladder, ladder->cap), stop, &value, NULL, error);
    if (status || !value.exact) {
        *least = status ? *least : ladder->cap;
        return status;
    }
    /* Often no policy is shallower than that first one. */
    for (int enough = value.depth, cap = enough - 1; !status && *least < enough;
         cap = (*least + enough) / 2) {
        status = ladder_try(ladder, ladder_rung(ladder, cap), stop, &value, NULL, error);
        enough = value.exact ? value.depth : enough;
        *least = value.total == NO_POLICY ? cap + 1 : *least;
    }
    return status;
}

/* These rungs depend on neither the clock nor the threads, and so the policy does not. */
static hb_status climb_to_the_top(Ladder *ladder, hb_error *error) {
    const PolicyRequest *request = ladder->request;
    PolicyResult *result = ladder->result;
    hb_progress *report = &ladder->analyser->report;
    const int most = ladder->cap;
    const bool by_worst = strategy_aim(request->strategy) == WORST_FIRST;
    const bool proves_total = !request->width && request->strategy != LEAST_WORST;
    const int short_climb = !by_worst ? -1 : ladder_tuning(ladder).short_climb;
    int refuted = 0;
    for (int cap = max_int(result->least_worst, by_worst ? 1 : most); cap <= most; cap++) {
        if (position_bound(ladder->start, cap).total == NO_POLICY)
            continue;
        const hb_status leapt =
            refuted == short_climb ? leap_to_least_cap(ladder, &cap, error) : HB_OK;
        if (leapt)
            return leapt;
        Value value = at_least(position_bound(ladder->start, cap).total);
        if (by_worst && !request->width)
            result->least_worst = cap;
        if (proves_total && !request->within)
            report->bound = max_total(report->bound, value.total);
        const hb_status status = try_within(ladder, cap, &value, error);
        refuted++;
        if (!status && !result->policy)
            continue;
        if (!status && proves_total)
            result->lower_bound = value.total;
        result->proven = !status && request->first == NO_CODE && !request->width;
        return status;
    }
    return deny_depth(ladder, error);
}

/* Saves the best policy so far, and gives it to a run that ended early. */
static hb_status hand_over(Ladder *ladder, hb_status status, hb_error *error) {
    /* A shorter limit would have given this policy, so a longer one must not lose it. */
    if (status == HB_ERROR && ladder->analyser->out_of_memory && ladder->best.policy)
        status = HB_TIMEOUT;
    hb_error failure;
    if (save(ladder, &failure) && status != HB_ERROR) {
        status = HB_ERROR;
        *error = failure;
    }
    if (status == HB_TIMEOUT)
        ladder->result->policy = ladder->best.policy;
    else
        policy_free(ladder->best.policy);
    return status;
}

static RequestKey key_of(const PolicyRequest *request) {
    uint64_t hash = 0;
    for (int i = 0; i < request->then.count; i++)
        hash = scramble(hash + fingerprint_of(request->then.items[i]).low);
    return (RequestKey){request->strategy, request->first, request->max_depth, request->within,
                        (int)(hash >> 33)};
}

hb_status ladder_climb(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                       hb_error *error) {
    Position *start = NULL;
    if (analyser_reach(analyser, COLUMNS_FOR_SEARCH, request->after, &start, error))
        return HB_ERROR;
    Ladder ladder = {analyser,
                     request,
                     start,
                     result,
                     {.request = key_of(request)},
                     request_cap(request, analyser->game),
                     .saved_at = clock_now()};
    const bool timed = analyser->options.stop.deadline > 0 && !request->at_hand;
    analyser->report = (hb_progress){0};
    analyser->timed_from = timed ? clock_now() : 0;
    hb_status status = timed ? resume(&ladder, error) : HB_OK;
    if (!status && timed)
        status = ladder_climb_timed(&ladder, error);
    status = status ? status : climb_to_the_top(&ladder, error);
    if (request->width || request->strategy == LEAST_WORST || result->lower_bound == NO_POLICY)
        result->lower_bound = NO_BOUND;
    if (request->within && result->lower_bound != NO_BOUND) {
        result->most_found = start->weight - result->lower_bound;
        result->lower_bound = NO_BOUND;
    }
    analyser->timed_from = 0;
    free(start);
    return hand_over(&ladder, status, error);
}
