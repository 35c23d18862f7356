/* What an advisor is asked to help with. */
#pragma once

#include "engine/policy/strategy.h"

typedef struct {
    const Game *game;
    int max_depth; /* the cap on the queries of the whole game; 0 for none */
    bool graded;   /* the player's guesses are graded, and the advice is for hints */
} Brief;

/* Grades are by the total, so hints must be too. Under a cap, the cap looks after the worst case.
 */
static inline Strategy brief_strategy(const Brief *brief) {
    return brief->graded || brief->max_depth ? OPTIMAL_AVERAGE : OPTIMAL_WORST;
}

enum { UNLIMITED = INT32_MAX };

/* UNLIMITED, or else a number that is 0 or less once the player has run out. */
static inline int queries_left(const Brief *brief, int made) {
    return brief->max_depth ? brief->max_depth - made : UNLIMITED;
}

static inline bool queries_are_spent(const Brief *brief, int made) {
    return queries_left(brief, made) <= 0;
}

/* With one query left, only a guess at the secret can win. */
static inline bool is_last_chance(const Brief *brief, int made) {
    return brief->game->goal == GOAL_HIT && queries_left(brief, made) == 1;
}
