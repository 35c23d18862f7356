#include "search/floors.h"

Reach reach_of_length(int length, Goal goal) {
    /* One numbered reply, all hits but for one blow, never occurs. */
    int replies = reply_make(length, 0);
    return goal == GOAL_HIT ? (Reach){replies - 1, replies + 1} : (Reach){replies, 0};
}

/* One more query multiplies the secrets by the branches, and under hit may win on another. */
static int capacity_above(Goal goal, Reach reach, int capacity) {
    return capacity * reach.branches + (goal == GOAL_HIT);
}

int floor_capacity(Goal goal, Reach reach, int cap) {
    if (cap == UNCAPPED)
        return MAX_CODES;
    int capacity = goal == GOAL_IDENTIFY;
    for (int depth = 0; depth < cap && capacity < MAX_CODES; depth++)
        capacity = capacity_above(goal, reach, capacity);
    return capacity;
}

/* The best tree is full down to its last level. Each leaf there that is opened to make room gives
 * `branches` places for the one that it loses. */
static int identify_floor(int branches, int size) {
    int depth = 0;
    int leaves = 1;
    for (; leaves * branches <= size; depth++)
        leaves *= branches;
    int opened = (size - leaves + branches - 2) / (branches - 1);
    return size * depth + size - leaves + opened;
}

/* A total counts, for each depth, the secrets not yet hit. Those hit by the first query and those
 * hit by the second or sooner add up to at most the first guess's merit. */
static int hit_floor(Reach reach, int size) {
    int total = max_int(2 * size - 1, 3 * size - reach.merit);
    int capacity = capacity_above(GOAL_HIT, reach, 1);
    while ((capacity = capacity_above(GOAL_HIT, reach, capacity)) < size)
        total += size - capacity;
    return total;
}

int floor_total(Goal goal, Reach reach, int size) {
    if (size <= 2 || size <= (goal == GOAL_HIT ? reach.merit - 1 : reach.branches))
        return perfect_total(goal, size);
    return goal == GOAL_HIT ? hit_floor(reach, size) : identify_floor(reach.branches, size);
}
