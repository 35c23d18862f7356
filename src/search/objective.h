/* What a policy costs, and the lower bounds that follow from the size of a set alone.
 * docs/method.md derives them. */
#pragma once

#include "search/search.h"

typedef struct {
    Goal goal;
    Reply win;
    Reach reach; /* all that the rules allow */
} Objective;

Objective objective_of(const Game *game);

/* Whether the part that gives this reply needs no further query, whatever its size. */
static inline bool is_won(const Objective *objective, Reply reply) {
    return objective->goal == GOAL_HIT && reply == objective->win;
}

/* The most secrets that a policy can finish within `cap`, or more than any game has. */
int capacity_within(const Objective *objective, Reach reach, int cap);

/* No set of `size` secrets takes fewer queries in all. */
int size_bound(const Objective *objective, Reach reach, int size);

/* A likely number of queries, in 256ths. It orders guesses, and proves nothing. */
uint32_t size_estimate(const Objective *objective, int size);

/* What a set takes if one guess tells all its secrets apart, and under hit is one of them. */
static inline int perfect_total(const Objective *objective, int size) {
    return objective->goal == GOAL_HIT ? 2 * size - 1 : size > 1 ? size : 0;
}

static inline int perfect_depth(const Objective *objective, int size) {
    return (size > 1) + (objective->goal == GOAL_HIT);
}

/* What a guess that tells all apart without winning costs. No other that cannot win costs less. */
static inline Total apart_total(const Objective *objective, const Position *position) {
    return (objective->goal == GOAL_HIT ? 2 : 1) * position->weight;
}

/* `capacity` is that of the cap. */
static inline Value bound_by_size(const Objective *objective, const Position *position,
                                  int capacity) {
    const int size = position->count;
    if (size > capacity)
        return at_least(NO_POLICY);
    /* A game is accepted only if some guess separates any two secrets and, under hit, can win. */
    if (size <= 2)
        return exactly(perfect_total(objective, size), perfect_depth(objective, size));
    return at_least(size_bound(objective, position->reach, size));
}
