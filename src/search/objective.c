#include "search/objective.h"

#include <math.h>

Objective objective_of(const Game *game) {
    const Reply win = reply_win(game->rules);
    /* Under `counts` one numbered reply, all hits but for one blow, never occurs. */
    const uint16_t replies = (uint16_t)(win + (game->rules.replies != REPLIES_COUNTS));
    return (Objective){game->goal, win,
                       game->goal == GOAL_HIT
                           ? (Reach){(uint16_t)(replies - 1), (uint16_t)(replies + 1)}
                           : (Reach){replies, 0}};
}

Value game_bound(const Game *game, int cap) {
    const Objective objective = objective_of(game);
    const Position all = {
        .count = game->secret_count, .reach = objective.reach, .weight = game->secret_count};
    return bound_by_size(&objective, &all, capacity_within(&objective, all.reach, cap));
}

/* One more query multiplies the secrets by the branches, and under hit may win on another. */
static int capacity_above(Goal goal, Reach reach, int capacity) {
    return capacity * reach.branches + (goal == GOAL_HIT);
}

int capacity_within(const Objective *objective, Reach reach, int cap) {
    if (cap == UNCAPPED)
        return MAX_CODES;
    int capacity = objective->goal == GOAL_IDENTIFY;
    for (int depth = 0; depth < cap && capacity < MAX_CODES; depth++)
        capacity = capacity_above(objective->goal, reach, capacity);
    return capacity;
}

/* The best tree is full down to its last level. Each leaf there that is opened to make room gives
 * `branches` places for the one that it loses. */
static int identify_bound(int branches, int size) {
    int depth = 0;
    int leaves = 1;
    for (; leaves * branches <= size; depth++)
        leaves *= branches;
    int opened = (size - leaves + branches - 2) / (branches - 1);
    return size * depth + size - leaves + opened;
}

/* A total is the sum, over d = 0, 1, 2..., of the secrets not hit within d queries. The first guess
 * hits h of them (0 or 1), and the second at most one in each of b branches, so the first three
 * terms are at least size + (size - h) + (size - h - b), which is 3 size less its merit. Each later
 * term is at least the size less the capacity of d. */
static int hit_bound(Reach reach, int size) {
    int total = max_int(2 * size - 1, 3 * size - reach.merit);
    int capacity = capacity_above(GOAL_HIT, reach, 1);
    while ((capacity = capacity_above(GOAL_HIT, reach, capacity)) < size)
        total += size - capacity;
    return total;
}

int size_bound(const Objective *objective, Reach reach, int size) {
    const bool hit = objective->goal == GOAL_HIT;
    if (size <= 2 || size <= (hit ? reach.merit - 1 : reach.branches))
        return perfect_total(objective, size);
    return hit ? hit_bound(reach, size) : identify_bound(reach.branches, size);
}

/* The constants are typical numbers of parts. */
uint32_t size_estimate(const Objective *objective, int size) {
    if (size <= 2)
        return size ? 256 * perfect_total(objective, size) : 0;
    double depth = objective->goal == GOAL_HIT ? 1 + log(size) / log(7.5) : log(size) / log(5.6);
    return (uint32_t)(256 * fmax(size * depth, perfect_total(objective, size) + 0.05 * (size - 2)));
}
