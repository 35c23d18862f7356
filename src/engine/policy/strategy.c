#include "engine/policy/strategy.h"

#include <stdio.h>
#include <string.h>

#include "engine/system/array.h"

static const char *const NAMES[] = {
    [OPTIMAL_WORST] = "optimal-worst",
    [OPTIMAL_AVERAGE] = "optimal-average",
    [MINIMAX] = "minimax",
    [EXPECTED_SIZE] = "expected-size",
    [ENTROPY] = "entropy",
    [MOST_PARTS] = "most-parts",
    [FIRST_POSSIBLE] = "first-possible",
    [SAMPLED_MINIMAX] = "sampled-minimax",
    [LEAST_WORST] = "least-worst",
    [MOST_WITHIN] = "most-within",
    [FIXED] = "fixed",
    [RANDOM_POSSIBLE] = "random-possible",
};

const char *strategy_name(Strategy strategy) {
    return NAMES[strategy];
}

hb_status strategy_parse(const char *text, Strategy *strategy, hb_error *error) {
    for (*strategy = 0; *strategy < COUNT_OF(NAMES); ++*strategy)
        if (strcmp(text, NAMES[*strategy]) == 0)
            return HB_OK;
    error_describe(error, "unknown strategy '%.40s': it is one of", text);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, "%s %s", i ? "," : "",
                 NAMES[i]);
    }
    return HB_ERROR;
}

hb_status strategy_check(Strategy strategy, const Game *game, hb_error *error) {
    static const GameName PLAIN_BIRTHDAY = {
        .secrets = "birthday", .guesses = "distinct", .goal = GOAL_IDENTIFY};
    if (strategy == SAMPLED_MINIMAX && !game_name_equal(&game->name, &PLAIN_BIRTHDAY))
        return FAIL(error, "sampled-minimax plays only the plain birthday game");
    if (strategy == FIXED && game->restriction != UNRESTRICTED)
        return FAIL(error, "--strategy fixed plays its guesses whatever the replies, so it cannot "
                           "keep to --hard, --consistent or --guesses possible");
    const bool guesses_secrets = strategy == FIRST_POSSIBLE || strategy == RANDOM_POSSIBLE;
    const Code missing = guesses_secrets ? game_first_unguessable(game) : NO_CODE;
    if (missing != NO_CODE)
        return FAIL(error, "%s guesses secrets, but %s is not among the guesses", NAMES[strategy],
                    game_code_name(game, missing).text);
    return HB_OK;
}
