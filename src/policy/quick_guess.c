#include "policy/quick_guess.h"

#include <limits.h>
#include <stdlib.h>

#include "game/scorer.h"

/* The stride is a prime above MAX_CODES, so it visits every index of any list once, and any
 * stretch of those visits is spread over the whole list. */
enum { SAMPLE_SIZE = 2048, STRIDE = 1000003, GUESSES_BETWEEN_CLOCKS = 64 };

static Code visit(const Code *codes, int count, int turn) {
    return codes[(long long)turn * STRIDE % count];
}

static int sum_of_squared_parts(const Scorer *sample, int size, Code guess) {
    Reply replies[SAMPLE_SIZE];
    int parts[FEW_REPLIES] = {0};
    scorer_row(sample, guess, replies);
    int sum = 0;
    for (int i = 0; i < size; i++)
        sum += 2 * parts[replies[i]]++ + 1;
    return sum;
}

static Scorer *draw_sample(const Game *game, int size) {
    Code sample[SAMPLE_SIZE];
    for (int i = 0; i < size; i++)
        sample[i] = visit(game->secrets, game->secret_count, i);
    return scorer_create(sample, size, game->rules);
}

hb_status quick_guess(const Game *game, const Stop *stop, Code *guess, hb_error *error) {
    const int size = game->secret_count < SAMPLE_SIZE ? game->secret_count : SAMPLE_SIZE;
    Scorer *sample = draw_sample(game, size);
    if (!sample)
        return OUT_OF_MEMORY(error);
    int least = INT_MAX;
    for (int turn = 0; turn < game->guess_count; turn++) {
        if (turn % GUESSES_BETWEEN_CLOCKS == 0 && least < 2 * size * size && stop_is_due(stop))
            break;
        Code tried = visit(game->guesses, game->guess_count, turn);
        /* Doubled, so that a tie goes to a guess that may be the secret. */
        int cost = 2 * sum_of_squared_parts(sample, size, tried) +
                   (code_find(game->secrets, game->secret_count, tried) < 0);
        if (cost < least) {
            least = cost;
            *guess = tried;
        }
    }
    free(sample);
    return HB_OK;
}
