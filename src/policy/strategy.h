/* The strategies, in the order of strategies.csv. */
#pragma once

#include "policy/aim.h"

typedef enum {
    OPTIMAL_WORST,
    OPTIMAL_AVERAGE,
    MINIMAX,
    EXPECTED_SIZE,
    ENTROPY,
    MOST_PARTS,
    FIRST_POSSIBLE,
    SAMPLED_MINIMAX,
    LEAST_WORST,                 /* promises nothing about its total */
    STRATEGY_COUNT = LEAST_WORST /* of those before it, which an analysis has rows for */
} Strategy;

static inline bool strategy_is_exact(Strategy strategy) {
    return strategy == OPTIMAL_WORST || strategy == OPTIMAL_AVERAGE || strategy == LEAST_WORST;
}

/* Those that rate every guess by its parts. */
static inline bool strategy_is_scored(Strategy strategy) {
    return strategy >= MINIMAX && strategy <= MOST_PARTS;
}

static inline Aim strategy_aim(Strategy strategy) {
    return strategy == OPTIMAL_AVERAGE ? TOTAL_FIRST : WORST_FIRST;
}

const char *strategy_name(Strategy strategy);
hb_status strategy_parse(const char *text, Strategy *strategy, hb_error *error);

/* HB_ERROR, with the reason, where the strategy cannot play this game. */
hb_status strategy_check(Strategy strategy, const Game *game, hb_error *error);
