/* The strategies, in the order of strategies.csv. */
#pragma once

#include "engine/policy/aim.h"

typedef enum {
    OPTIMAL_WORST,
    OPTIMAL_AVERAGE,
    MINIMAX,
    EXPECTED_SIZE,
    ENTROPY,
    MOST_PARTS,
    FIRST_POSSIBLE,
    SAMPLED_MINIMAX,
    LEAST_WORST, /* promises nothing about its total */
    MOST_WITHIN, /* the most weight finished within some queries; nor does this */
    FIXED,       /* the shortest list of guesses that tells all secrets apart */
    RANDOM_POSSIBLE,
    STRATEGY_COUNT = LEAST_WORST /* of those before LEAST_WORST, which an analysis has rows for */
} Strategy;

static inline bool strategy_is_heuristic(Strategy strategy) {
    return (strategy >= MINIMAX && strategy <= SAMPLED_MINIMAX) || strategy == RANDOM_POSSIBLE;
}

/* Those that the search finds. */
static inline bool strategy_is_exact(Strategy strategy) {
    return !strategy_is_heuristic(strategy) && strategy != FIXED;
}

/* Those that rate every guess by its parts. */
static inline bool strategy_is_scored(Strategy strategy) {
    return strategy >= MINIMAX && strategy <= MOST_PARTS;
}

static inline Aim strategy_aim(Strategy strategy) {
    return strategy == OPTIMAL_AVERAGE || strategy == MOST_WITHIN ? TOTAL_FIRST : WORST_FIRST;
}

const char *strategy_name(Strategy strategy);
hb_status strategy_parse(const char *text, Strategy *strategy, hb_error *error);

/* HB_ERROR, with the reason, where the strategy cannot play this game. */
hb_status strategy_check(Strategy strategy, const Game *game, hb_error *error);
