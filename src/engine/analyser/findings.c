#include "engine/analyser/findings.h"

#include <stdlib.h>

static bool opens_with_a_secret(const Game *game, const Summary *row) {
    return code_find(game->secrets, game->secret_count, row->first_guess) >= 0;
}

/* By the strategy's aim, then for an opening that may be the secret. */
static bool is_better(const Game *game, Strategy strategy, const Summary *one,
                      const Summary *other) {
    const int order = figures_compare(strategy_aim(strategy), FIGURES_OF(one), FIGURES_OF(other));
    return order ? order < 0 : opens_with_a_secret(game, one) && !opens_with_a_secret(game, other);
}

/* Finds the policy. It replaces the last of the findings if it is better, or if there is none
 * yet. */
static hb_status try_policy(Analyser *analyser, const Game *game, PolicyRequest request,
                            Findings *findings, hb_error *error) {
    Summary *kept_row = &findings->rows[findings->count - 1];
    Policy **kept = &findings->policies[findings->count - 1];
    PolicyResult result = {0};
    Summary row = {0};
    hb_status status = analyser_policy(analyser, &request, &result, error);
    if (!status)
        status = request_summarise(game, &request, &result, &row, error);
    if (!status && (!*kept || is_better(game, request.strategy, &row, kept_row))) {
        summary_clear(kept_row);
        policy_free(*kept);
        *kept_row = row;
        *kept = result.policy;
    } else {
        summary_clear(&row);
        policy_free(result.policy);
    }
    return status;
}

hb_status findings_search(Analyser *analyser, const Game *game, const OpeningsRequest *request,
                          Findings *findings, hb_error *error) {
    hb_status status = analyser_openings(analyser, request, &findings->openings, error);
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT && !status; strategy++) {
        hb_error reason;
        if (strategy_check(strategy, game, &reason))
            continue;
        findings->count++;
        for (int i = 0; i < (request->firsts ? request->first_count : 1) && !status; i++) {
            Code first = request->firsts ? request->firsts[i] : NO_CODE;
            const PolicyRequest wanted = {.strategy = strategy, .first = first, .at_hand = true};
            status = try_policy(analyser, game, wanted, findings, error);
        }
    }
    return status;
}

void findings_clear(Findings *findings) {
    free(findings->heuristics.rows);
    openings_clear(&findings->openings);
    for (int i = 0; i < findings->count; i++) {
        summary_clear(&findings->rows[i]);
        policy_free(findings->policies[i]);
    }
}
