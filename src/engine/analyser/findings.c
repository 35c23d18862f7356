#include "engine/analyser/findings.h"

#include <stdlib.h>

#include "engine/analyser/state.h"

static bool opens_with_a_secret(const Game *game, const Summary *row) {
    return code_find(game->secrets, game->secret_count, row->first_guess) >= 0;
}

/* By the strategy's aim, then for an opening that may be the secret. */
static bool is_better(const Game *game, Strategy strategy, const Summary *one,
                      const Summary *other) {
    const int order = figures_compare(strategy_aim(strategy), FIGURES_OF(one), FIGURES_OF(other));
    return order ? order < 0 : opens_with_a_secret(game, one) && !opens_with_a_secret(game, other);
}

/* Finds the policy. It replaces the one in this row if it is better, or if there is none yet. */
static hb_status try_policy(Analyser *analyser, const Game *game, PolicyRequest request,
                            Findings *findings, int place, hb_error *error) {
    Summary *kept_row = &findings->rows[place];
    Policy **kept = &findings->policies[place];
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

/* The strategies that apply, by their rows. The exact ones come first. */
typedef struct {
    Analyser *analyser;
    const OpeningsRequest *request;
    Findings *findings;
    Strategy strategies[STRATEGY_COUNT];
    hb_status statuses[STRATEGY_COUNT];
    hb_error errors[STRATEGY_COUNT];
} Playing;

enum { EXACT_ROWS = OPTIMAL_AVERAGE + 1 };

static hb_status fill_row(Analyser *analyser, const Playing *playing, int place, hb_error *error) {
    const OpeningsRequest *request = playing->request;
    hb_status status = HB_OK;
    for (int i = 0; i < (request->firsts ? request->first_count : 1) && !status; i++) {
        const PolicyRequest wanted = {playing->strategies[place],
                                      request->firsts ? request->firsts[i] : NO_CODE,
                                      .at_hand = true};
        status = try_policy(analyser, analyser->game, wanted, playing->findings, place, error);
    }
    return status;
}

/* Once the analyser has its table by codes, a heuristic only reads it, so a copy will do. */
static void fill_row_alone(void *context, int thread) {
    Playing *playing = context;
    Analyser alone = *playing->analyser;
    alone.options.threads = 1;
    const int place = EXACT_ROWS + thread;
    if (place < playing->findings->count)
        playing->statuses[place] = fill_row(&alone, playing, place, &playing->errors[place]);
}

/* In a small game a heuristic's levels are too short to share out, so where there is a thread for
 * each heuristic, it plays one alone. */
static hb_status play_side_by_side(Playing *playing, hb_error *error) {
    enum { MOST_REPLIES = 1 << 22 };
    Analyser *analyser = playing->analyser;
    const Game *game = analyser->game;
    if (analyser->options.threads < playing->findings->count - EXACT_ROWS ||
        1LL * game->secret_count * game->guess_count > MOST_REPLIES)
        return HB_OK;
    Position *start = NULL;
    if (analyser_reach(analyser, COLUMNS_BY_CODE, (Steps){0}, &start, error))
        return HB_ERROR;
    free(start);
    threads_run(analyser->options.threads, fill_row_alone, playing);
    for (int place = EXACT_ROWS; place < playing->findings->count; place++)
        if (playing->statuses[place]) {
            *error = playing->errors[place];
            return playing->statuses[place];
        }
    return HB_OK;
}

hb_status findings_search(Analyser *analyser, const Game *game, const OpeningsRequest *request,
                          Findings *findings, hb_error *error) {
    Playing playing = {analyser, request, .findings = findings};
    hb_status status = analyser_openings(analyser, request, &findings->openings, error);
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT && !status; strategy++)
        if (!strategy_check(strategy, game, &(hb_error){""}))
            playing.strategies[findings->count++] = strategy;
    status = status ? status : play_side_by_side(&playing, error);
    for (int place = 0; place < findings->count && !status; place++)
        if (!findings->policies[place])
            status = fill_row(analyser, &playing, place, error);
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
