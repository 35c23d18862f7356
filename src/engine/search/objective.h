/* What a policy costs, and the lower bounds that follow from the size of a set alone.
 * docs/method.md derives them. */
#pragma once

#include "engine/search/search.h"

typedef struct {
    Goal goal;
    Reply win;
    Reach reach;     /* all that the rules allow */
    bool weighted;   /* if not, each secret counts once */
    Total per_query; /* 0 where only the depth matters, else 1 */
    int spare;       /* as in the scope */
} Objective;

Objective objective_of(const Game *game);

static inline Total member_weight(const Objective *objective, const Position *position,
                                  int member) {
    return objective->weighted ? position->table->weights[position->rows[member]] : 1;
}

static inline Total weight_of(const Objective *objective, const Position *position) {
    return objective->weighted ? position->weight : position->count;
}

/* Of its `count` lightest secrets. */
Total lightest_weight(const Objective *objective, const Position *position, int count);

/* Bounds are worked out as if queries counted, and pass through this. */
static inline Value as_counted(const Objective *objective, Value value) {
    value.total *= value.total < NO_POLICY ? objective->per_query : 1;
    return value;
}

/* All that a guess could do to this many secrets. */
static inline Reach reach_of_size(const Objective *objective, int size) {
    const int parts = min_int(size, objective->reach.branches);
    return (Reach){(uint16_t)parts, .saving = (uint16_t)min_int(size + 1, objective->reach.saving)};
}

/* Whether the part that gives this reply needs no further query, whatever its size. */
static inline bool is_won(const Objective *objective, Reply reply) {
    return objective->goal == GOAL_HIT && reply == objective->win;
}

/* The most secrets that a policy can finish within `cap`, or more than any game has. */
int capacity_within(const Objective *objective, Reach reach, int cap);

/* For sets of more than the square of the branches. */
int deep_size_bound(Goal goal, Reach reach, int size);

/* Under hit a total is the sum, over d = 0, 1, 2..., of the secrets not hit within d queries. The
 * first guess hits h of them (0 or 1), and the second at most one in each of b branches, so the
 * first three terms are at least size + (size - h) + (size - h - b), which is 3 size less its
 * saving. */
static inline int first_hit_terms(Reach reach, int size) {
    return max_int(2 * size - 1, 3 * size - reach.saving);
}

/* No set of `size` secrets takes fewer queries in all. Under identify, each secret past the number
 * of branches takes a second query, and so does one more for each branch that has to be opened. */
static inline int size_bound(const Objective *objective, Reach reach, int size) {
    const int branches = max_int(reach.branches, 2);
    if (size > 2 && size > 1LL * reach.branches * reach.branches)
        return deep_size_bound(objective->goal, reach, size);
    if (objective->goal == GOAL_HIT)
        return first_hit_terms(reach, size);
    const int over = max_int(size - branches, 0);
    return size - (size == 1) + over + (over + branches - 2) / (branches - 1);
}

Total weighted_bound(const Objective *objective, const Position *position);

/* A likely number of queries, in 256ths. It orders guesses, and proves nothing. */
uint64_t size_estimate(const Objective *objective, int size);

/* What a set takes if one guess tells all its secrets apart, and under hit is one of them. */
static inline int perfect_total(const Objective *objective, int size) {
    return objective->goal == GOAL_HIT ? 2 * size - 1 : size > 1 ? size : 0;
}

static inline int perfect_depth(const Objective *objective, int size) {
    return (size > 1) + (objective->goal == GOAL_HIT);
}

/* Under hit the last query within a cap must be the secret, so it is no choice. */
static inline int guesses_to_choose(const Objective *objective, int cap) {
    return cap - (objective->goal == GOAL_HIT);
}

/* What a guess that tells all apart without winning costs. No other that cannot win costs less. */
static inline Total apart_total(const Objective *objective, const Position *position) {
    return (objective->goal == GOAL_HIT ? 2 : 1) * weight_of(objective, position);
}

/* The same without weights. */
static inline Total apart_count(const Objective *objective, const Position *position) {
    return scan_base(objective->goal, position->count) - position->count;
}

/* `capacity` is that of the cap. */
static inline Value bound_by_size(const Objective *objective, const Position *position,
                                  int capacity) {
    const int size = position->count;
    if (size > capacity)
        return at_least(NO_POLICY);
    const Total total = objective->weighted ? weighted_bound(objective, position)
                                            : size_bound(objective, position->reach, size);
    /* A game is accepted only if some guess separates any two secrets and, under hit, can win. */
    const bool exact = size <= 2;
    return (Value){total * objective->per_query, exact * perfect_depth(objective, size), exact};
}
