#include "engine/advice/round.h"

#include "engine/game/history.h"

static int count_fitting(const Game *game, const Step *steps, int count) {
    int fitting = 0;
    for (int i = 0; i < game->secret_count; i++)
        fitting += history_fits(steps, count, game->secrets[i], game->rules);
    return fitting;
}

Round round_after(const Brief *brief, Code secret, Codes guesses, Step *steps) {
    const Game *game = brief->game;
    Round round = {0};
    for (; round.queries < guesses.count && guesses.items[round.queries] != secret; round.queries++)
        steps[round.queries] = (Step){guesses.items[round.queries],
                                      score(guesses.items[round.queries], secret, game->rules)};
    round.secrets = count_fitting(game, steps, round.queries);
    const bool is_free = game->goal == GOAL_IDENTIFY && round.secrets == 1;
    round.found = round.queries < guesses.count;
    if (round.found && !is_free)
        steps[round.queries++] = (Step){secret, reply_win(game->rules)};
    round.secrets = round.found ? 1 : round.secrets;
    round.naming_is_free = is_free && !round.found;
    round.over = round.found || queries_left(brief, round.queries) < !is_free;
    return round;
}
