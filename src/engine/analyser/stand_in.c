#include "engine/analyser/stand_in.h"

#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/game/sample.h"
#include "engine/game/solvable.h"

/* A game of up to LARGE_GAME codes is never sampled, and one of more than HUGE_GAME always is.
 * Between the two, a position is sampled if its secrets times the guesses exceed MOST_PAIRS. */
enum { LARGE_GAME = 1 << 16, HUGE_GAME = 1 << 18, MOST_PAIRS = 1 << 24 };
enum { SAMPLED_CODES = 8192, STAND_IN_MEMORY = 256 << 20 };

struct StandIn {
    Sample sample;
    Analyser *analyser; /* NULL where the game itself will do */
    int step_count;
    Step steps[];
};

static int codes_of(const Game *game) {
    return max_int(game->secret_count, game->guess_count);
}

bool may_need_stand_in(const Game *game, const AnalyserOptions *options) {
    return options->sampling && codes_of(game) > LARGE_GAME;
}

void stand_in_free(StandIn *stand_in) {
    if (!stand_in)
        return;
    analyser_free(stand_in->analyser);
    game_free(stand_in->sample.game);
    free(stand_in);
}

static bool serves(const StandIn *stand_in, Steps after, Code first) {
    if (!stand_in || stand_in->step_count != after.count)
        return false;
    for (int i = 0; i < after.count; i++)
        if (!step_equal(stand_in->steps[i], after.items[i]))
            return false;
    return first == NO_CODE || game_find_guess(stand_in->sample.game, first) >= 0;
}

static bool is_needed(const Game *game, const Sample *sample) {
    return codes_of(game) > HUGE_GAME || 1LL * sample->fitting * game->guess_count > MOST_PAIRS;
}

/* Where the secrets cannot be guessed, the guesses that were drawn may not tell them all apart. */
static bool has_policy(const Sample *sample) {
    hb_error reason;
    return sample->game->guess_count && game_check_solvable(sample->game, &reason) == HB_OK;
}

static hb_status replace_stand_in(Analyser *analyser, Steps after, Code first, hb_error *error) {
    stand_in_free(analyser->stand_in);
    analyser->stand_in = NULL;
    StandIn *made = calloc(1, sizeof *made + after.count * sizeof(Step));
    if (!made)
        return OUT_OF_MEMORY(error);
    for (; made->step_count < after.count; made->step_count++)
        made->steps[made->step_count] = after.items[made->step_count];
    const SampleRequest request = {SAMPLED_CODES, SAMPLED_CODES, first};
    const AnalyserOptions options = {.threads = analyser->options.threads,
                                     .memory = STAND_IN_MEMORY,
                                     .kernel = analyser->options.kernel};
    hb_status status =
        game_sample(analyser->game, after.items, after.count, request, &made->sample, error);
    if (!status && is_needed(analyser->game, &made->sample) && has_policy(&made->sample))
        status = analyser_create(made->sample.game, &options, &made->analyser, error);
    if (status)
        stand_in_free(made);
    else
        analyser->stand_in = made;
    return status;
}

hb_status analyser_stand_in(Analyser *analyser, Steps after, Code first, StandIn **stand_in,
                            hb_error *error) {
    *stand_in = NULL;
    if (!may_need_stand_in(analyser->game, &analyser->options))
        return HB_OK;
    if (!serves(analyser->stand_in, after, first) &&
        replace_stand_in(analyser, after, first, error))
        return HB_ERROR;
    if (analyser->stand_in->analyser) {
        *stand_in = analyser->stand_in;
        analyser_set_stop(analyser->stand_in->analyser, analyser->options.stop);
    }
    return HB_OK;
}

/* The bounds by size hold whatever the guesses are, so a policy that meets them both is best. */
static bool is_unbeatable(const StandIn *stand_in, const Policy *policy) {
    Position *start = NULL;
    hb_error unproven;
    const Figures figures = policy_figures(policy);
    const bool meets =
        !analyser_reach(stand_in->analyser, COLUMNS_FOR_SEARCH, (Steps){0}, &start, &unproven) &&
        position_bound(start, UNCAPPED).total == figures.total &&
        position_bound(start, figures.worst - 1).total == NO_POLICY;
    free(start);
    return meets;
}

hb_status stand_in_policy(StandIn *stand_in, const PolicyRequest *request, PolicyResult *result,
                          hb_error *error) {
    const Sample *sample = &stand_in->sample;
    PolicyRequest from_the_start = *request;
    from_the_start.after = (Steps){0};
    const hb_status status =
        sample->fitting > sample->game->secret_count
            ? HB_TIMEOUT
            : analyser_policy(stand_in->analyser, &from_the_start, result, error);
    if (status == HB_ERROR || sample->is_whole ||
        (status == HB_OK && is_unbeatable(stand_in, result->policy)))
        return status;
    /* Whatever else was proven is true only of the guesses that were drawn. */
    *result = (PolicyResult){result->policy, .lower_bound = NO_BOUND, .most_found = NO_BOUND,
                             .sampled = true};
    error_describe(error, "only a sample of the game was searched, which proves nothing");
    return HB_TIMEOUT;
}

Analyser *stand_in_analyser(const StandIn *stand_in) {
    return stand_in->analyser;
}
