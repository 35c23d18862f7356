#include "analysis/optima/optimum.h"

#include "policy/verify.h"

Query query_for(const PolicyRequest *request, int cap) {
    return (Query){.after.guess = NO_CODE,
                   .first = request->first,
                   .cap = cap,
                   .budget = NO_POLICY,
                   .scope = {min_int(request->width, MAX_CODES), request->strategy == LEAST_WORST},
                   .strategy = request->strategy};
}

/* Nothing is called proven until the verifier, which shares no code with the search, agrees. */
static hb_status confirm(const Game *game, const Policy *policy, const Query *query, Total total,
                         hb_error *error) {
    hb_error fault;
    hb_status status = policy_verify(game, policy, NULL, &fault);
    if (!status && ((policy_total(policy) != total && !query->scope.depth_only) ||
                    policy_worst(policy) > query->cap))
        status = DENY(&fault, "it has worst %d and total %lld, where the search found %lld",
                      policy_worst(policy), policy_total(policy), total);
    if (status == HB_NO)
        return FAIL(error, "the policy contradicts the search, so nothing is proven: %.800s",
                    fault.message);
    return status ? OUT_OF_MEMORY(error) : HB_OK;
}

hb_status query_ask(Run *run, const Query *query, Stop stop, Value *value, Policy **policy,
                    hb_error *error) {
    Answer answer;
    hb_status status =
        question_ask(run, &(Question){.kind = ASK_VALUE, .query = *query}, stop, &answer, error);
    *value = answer.value;
    if (status || !policy || !value->exact || value->total >= query->budget)
        return status;
    if (query->after.guess == NO_CODE && !query->scope.width && !query->scope.depth_only)
        run->standing.bound = value->total;
    /* What took long to find is worth the time to write down. */
    status = question_ask(run, &(Question){.kind = ASK_POLICY, .query = *query}, run->options.stop,
                          &answer, error);
    if (!status && query->after.guess == NO_CODE)
        status = confirm(run->game, answer.policy, query, value->total, error);
    if (status)
        policy_free(answer.policy);
    *policy = status ? NULL : answer.policy;
    return status;
}

/* Where only the depth matters any policy will do, and a narrow search finds one far sooner. */
static hb_status find_within(Run *run, Query query, Value *value, Policy **policy,
                             hb_error *error) {
    enum { WIDEST_FIRST_TRY = 64, WIDER = 4 };
    const bool try_narrow = query.scope.depth_only && !query.scope.width;
    hb_status status = HB_OK;
    for (int width = 1; try_narrow && width <= WIDEST_FIRST_TRY && !status && !*policy;
         width *= WIDER) {
        Query narrow = query;
        narrow.scope.width = width;
        status = query_ask(run, &narrow, run->options.stop, &(Value){0}, policy, error);
    }
    return status || *policy ? status
                             : query_ask(run, &query, run->options.stop, value, policy, error);
}

static hb_status deny_depth(const PolicyRequest *request, hb_error *error) {
    const char *opening = request->first == NO_CODE ? "" : " with this opening";
    if (!request->width)
        return DENY(error, "no policy%s keeps to a depth of %d", opening, request->max_depth);
    error_describe(
        error, "a search of width %d found no policy%s within a depth of %d, which proves nothing",
        request->width, opening, request->max_depth);
    return HB_TIMEOUT;
}

hb_status optimum_find(Run *run, const PolicyRequest *request, PolicyResult *result,
                       hb_error *error) {
    const int most = request_cap(request);
    const bool by_worst = strategy_aim(request->strategy) == WORST_FIRST;
    const bool proves_total = !request->width && request->strategy != LEAST_WORST;
    for (int cap = by_worst ? max_int(result->least_worst, 1) : most; cap <= most; cap++) {
        Value value = at_least(game_bound(run->game, cap).total);
        if (value.total == NO_POLICY)
            continue;
        if (by_worst && !request->width)
            result->least_worst = cap;
        if (proves_total)
            run->standing.bound = max_total(run->standing.bound, value.total);
        hb_status status =
            find_within(run, query_for(request, cap), &value, &result->policy, error);
        if (!status && !result->policy)
            continue;
        if (!status && proves_total)
            result->lower_bound = value.total;
        result->proven = !status && request->first == NO_CODE && !request->width;
        return status;
    }
    return deny_depth(request, error);
}
