#include "analysis/optima/optimum.h"

#include "policy/verify.h"

/* Nothing is called proven until the verifier, which shares no code with the search, agrees. */
static hb_status confirm(const Game *game, const Policy *policy, const Query *query, Total total,
                         hb_error *error) {
    hb_error fault;
    hb_status status = policy_verify(game, policy, NULL, &fault);
    if (!status && (policy_total(policy) != total || policy_worst(policy) > query->cap))
        status = DENY(&fault, "it has worst %d and total %lld, where the search found %lld",
                      policy_worst(policy), policy_total(policy), total);
    if (status == HB_NO)
        return FAIL(error, "the policy contradicts the search, so nothing is proven: %.800s",
                    fault.message);
    return status ? OUT_OF_MEMORY(error) : HB_OK;
}

hb_status optimum_find(Run *run, const PolicyRequest *request, PolicyResult *result,
                       hb_error *error) {
    const int most = request_cap(request);
    const bool by_worst = strategy_aim(request->strategy) == WORST_FIRST;
    Question question = {
        .kind = ASK_VALUE,
        .query = {request->first, by_worst ? 1 : most, NO_POLICY, request->strategy}};
    Query *query = &question.query;
    Answer answer;
    hb_status status = HB_OK;
    for (;; query->cap++) {
        status = question_ask(run, &question, run->options.stop, &answer, error);
        answer.value = value_merge(answer.value, at_least(game_bound(run->game, query->cap).total));
        if (answer.value.total < NO_POLICY || status == HB_ERROR)
            break;
        if (query->cap == most)
            return DENY(error, "no policy%s keeps to a depth of %d",
                        request->first == NO_CODE ? "" : " with this opening", request->max_depth);
    }
    result->least_worst = by_worst ? query->cap : 0;
    result->least_total = answer.value.total;
    question.kind = ASK_POLICY;
    if (!status)
        status = question_ask(run, &question, run->options.stop, &answer, error);
    if (!status)
        status = confirm(run->game, answer.policy, query, result->least_total, error);
    result->policy = answer.policy;
    result->proven = !status && request->first == NO_CODE;
    return status;
}
