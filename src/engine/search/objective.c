#include "engine/search/objective.h"

#include <math.h>

Objective objective_of(const Game *game) {
    return (Objective){game->goal, reply_win(game->rules), reach_of_rules(game), game->weights,
                       .per_query = 1};
}

Value position_bound(const Position *position, int cap) {
    const Objective objective = objective_of(position_game(position));
    return bound_by_size(&objective, position, capacity_within(&objective, position->reach, cap));
}

Total lightest_weight(const Objective *objective, const Position *position, int count) {
    Total weight = objective->weighted ? 0 : count;
    for (int i = position->count - count; i < position->count && objective->weighted; i++)
        weight += member_weight(objective, position, i);
    return weight;
}

/* One more query multiplies the secrets by the branches, and under hit may win on another. It also
 * adds no more than the peel, since all the others are in one part. */
static int capacity_above(Goal goal, Reach reach, int capacity) {
    const Total fullest = 1LL * capacity * reach.branches + (goal == GOAL_HIT);
    return (int)min_total(fullest, reach.peel ? capacity + reach.peel : MAX_CODES);
}

int capacity_within(const Objective *objective, Reach reach, int cap) {
    if (cap == UNCAPPED)
        return MAX_CODES;
    int capacity = objective->goal == GOAL_IDENTIFY;
    for (int depth = 1; depth <= cap && capacity < MAX_CODES; depth++) {
        capacity = capacity_above(objective->goal, reach, capacity);
        if (reach.in_two && guesses_to_choose(objective, depth) == 2)
            capacity = min_int(capacity, reach.in_two);
    }
    return capacity;
}

/* The best tree is full down to its last level. Each leaf there that is opened gives
 * `branches` places for the one that it loses. */
static int identify_bound(int branches, int size) {
    int depth = 0;
    int leaves = 1;
    for (; 1LL * leaves * branches <= size; depth++)
        leaves *= branches;
    int opened = (size - leaves + branches - 2) / (branches - 1);
    return size * depth + size - leaves + opened;
}

/* Each term after the first three is at least the size less the capacity of its depth. */
static int hit_bound(Reach reach, int size) {
    int total = first_hit_terms(reach, size);
    int capacity = capacity_above(GOAL_HIT, reach, 1);
    while ((capacity = capacity_above(GOAL_HIT, reach, capacity)) < size)
        total += size - capacity;
    return total;
}

int deep_size_bound(Goal goal, Reach reach, int size) {
    return goal == GOAL_HIT ? hit_bound(reach, size) : identify_bound(reach.branches, size);
}

/* With the weights in falling order, a total is the sum over k of (w[k] - w[k+1]) times the queries
 * spent on the k heaviest. Those are at least `size_bound` of k, since the policy is also one for
 * that subset, and at least k wherever there is a guess to make. */
Total weighted_bound(const Objective *objective, const Position *position) {
    const bool hit = objective->goal == GOAL_HIT;
    if (position->count == 1)
        return hit * position->weight;
    /* Up to this size each secret adds one query, or under hit two but for the first. */
    const int perfect = max_int(2, hit ? position->reach.saving - 1 : position->reach.branches);
    Total total = apart_total(objective, position) - hit * member_weight(objective, position, 0);
    for (int k = perfect + 1, before = perfect_total(objective, perfect); k <= position->count;
         k++) {
        const int queries = size_bound(objective, position->reach, k);
        total += member_weight(objective, position, k - 1) * (queries - before - 1 - hit);
        before = queries;
    }
    return total;
}

/* Fitted to solved games: each query divides the secrets by some share of the replies. */
uint64_t size_estimate(const Objective *objective, int size) {
    if (size <= 2)
        return size ? 256 * perfect_total(objective, size) : 0;
    const bool hit = objective->goal == GOAL_HIT;
    const double replies = objective->win + 1;
    const double depth = objective->win >= FEW_REPLIES
                             ? (hit ? 1.5 : 0.6) + log(size) / log(replies / 3)
                             : hit + log(size) / log(fmax(replies / (hit ? 2 : 2.68), 1.5));
    return (uint64_t)(256 * fmax(size * depth, perfect_total(objective, size) + 0.05 * (size - 2)));
}
