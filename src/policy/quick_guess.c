#include "policy/quick_guess.h"

#include <stdlib.h>

#include "policy/rating.h"

/* The stride is a prime above MAX_CODES, so it visits every index of any list once, and any
 * stretch of those visits is spread over the whole list. */
enum { SAMPLE_SIZE = 2048, STRIDE = 1000003 };

typedef struct {
    Code guess;
    Cost cost;
} Choice;

static int visit(int count, int turn) {
    return (int)((long long)turn * STRIDE % count);
}

/* Tries a block of guesses, from this turn on. False if out of memory. */
static bool try_block(const Rating *rating, SecretSet sample, int turn, Choice *best) {
    const Game *game = rating->game;
    Code guesses[RATED_TOGETHER];
    Cost costs[RATED_TOGETHER];
    int count = 0;
    do
        guesses[count] = game->guesses[visit(game->guess_count, turn + count)];
    while (++count < RATED_TOGETHER && turn + count < game->guess_count);
    Scorer *scorer = scorer_create(guesses, count, game->rules);
    const bool rated = scorer && rate_guesses(rating, sample, scorer, count, costs);
    free(scorer);
    for (int i = 0; rated && i < count; i++) {
        /* Doubled, so that a tie goes to a guess that may be the secret. */
        const Cost cost =
            2 * costs[i] + (code_find(game->secrets, game->secret_count, guesses[i]) < 0);
        if ((best->guess == NO_CODE || cost < best->cost) &&
            tells_something(game, sample, guesses[i]))
            *best = (Choice){guesses[i], cost};
    }
    return rated;
}

hb_status quick_guess(const Game *game, const Stop *stop, Code *guess, hb_error *error) {
    int drawn[SAMPLE_SIZE];
    const SecretSet sample = {drawn,
                              game->secret_count < SAMPLE_SIZE ? game->secret_count : SAMPLE_SIZE};
    for (int i = 0; i < sample.count; i++)
        drawn[i] = visit(game->secret_count, i);
    Rating *rating = rating_create(game, EXPECTED_SIZE);
    Choice best = {.guess = NO_CODE};
    bool rated = rating;
    for (int turn = 0; rated && turn < game->guess_count; turn += RATED_TOGETHER) {
        if (best.guess != NO_CODE && stop_is_due(stop))
            break;
        rated = try_block(rating, sample, turn, &best);
    }
    free(rating);
    *guess = best.guess;
    return rated ? HB_OK : OUT_OF_MEMORY(error);
}
