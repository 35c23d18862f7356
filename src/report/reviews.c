#include "report/reviews.h"

#include <string.h>

/* Pairs of a secret and a guess. Mastermind 4x6 has 1.7 million; all dates, at 3.7 million, take
 * many times as long. */
enum { MOST_QUICK_PAIRS = 2000000 };

Reviews reviews_start(const Results *results) {
    Reviews reviews = {.count = results->policy_count};
    for (int i = 0; i < reviews.count; i++)
        reviews.policies[i] = (ShownPolicy){.policy = results->policies[i].policy, .saved = true};
    return reviews;
}

bool reviews_are_in_reach(Reviews *reviews, const Results *results, bool patient) {
    const Game *game = results->game;
    if (!results->knows_guesses)
        reviews->left_out = "the list of guesses is not known in full: give it with --guesses";
    else if (!patient && (long long)game->secret_count * game->guess_count > MOST_QUICK_PAIRS)
        reviews->left_out = "a game this large needs a long search: allow one with 'hitblow report "
                            "--time-limit SECONDS'";
    return !reviews->left_out;
}

static bool is_shown(const Reviews *reviews, const char *strategy) {
    for (int i = 0; i < reviews->count; i++)
        if (strcmp(reviews->policies[i].policy->strategy, strategy) == 0)
            return true;
    return false;
}

/* Plays a row's heuristic again. Another program's row may bear the same name, so the policy is
 * kept only if it gives the row's figures. */
static hb_status replay(Reviews *reviews, const Game *game, const Summary *row, Analyser *analyser,
                        hb_error *error) {
    PolicyRequest request = {.first = row->first_guess};
    hb_error unknown;
    if (is_shown(reviews, row->strategy) ||
        strategy_parse(row->strategy, &request.strategy, &unknown) ||
        !strategy_is_heuristic(request.strategy) ||
        strategy_check(request.strategy, game, &unknown) ||
        (request.first != NO_CODE &&
         code_find(game->guesses, game->guess_count, request.first) < 0))
        return HB_OK;
    PolicyResult result = {0};
    hb_status status = analyser_policy(analyser, &request, &result, error);
    if (!status && policy_worst(result.policy) == row->worst &&
        policy_total(result.policy) == row->total)
        reviews->policies[reviews->count++] = (ShownPolicy){.policy = result.policy};
    else
        policy_free(result.policy);
    return status;
}

hb_status reviews_search(Reviews *reviews, const Results *results, Analyser *analyser,
                         hb_error *error) {
    const Table *table = &results->strategies;
    hb_status status = HB_OK;
    for (int i = 0; i < table->strategy_count && !status; i++)
        status = replay(reviews, results->game, &table->strategies[i], analyser, error);
    for (int i = 0; i < reviews->count && !status; i++) {
        ShownPolicy *shown = &reviews->policies[i];
        status = analyser_review(analyser, (Steps){0}, shown->policy, &shown->review, error);
        shown->reviewed = !status;
    }
    return status;
}

void reviews_clear(Reviews *reviews) {
    for (int i = 0; i < reviews->count; i++) {
        review_clear(&reviews->policies[i].review);
        if (!reviews->policies[i].saved)
            policy_free(reviews->policies[i].policy);
    }
}
