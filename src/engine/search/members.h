/* A position's members are the guesses that are still possible secrets. */
#pragma once

#include "engine/search/pricing.h"

/* A kernel's scan, over these alone. It stops at one that is perfect. As there, the result means
 * nothing if the search is halted. */
Scan members_scan(Worker *worker, const Position *position);

/* Adds one more guess to a scan. */
static inline void scan_offer(Scan *scan, Goal goal, int column, Price price) {
    scan->reach.branches = (uint16_t)max_int(scan->reach.branches, price.parts - price.wins);
    if (goal == GOAL_HIT)
        scan->reach.saving = (uint16_t)max_int(scan->reach.saving, price.parts + price.wins);
    if (price.bound < scan->bound)
        *scan = (Scan){scan->reach, price.bound, column, price.largest};
}
