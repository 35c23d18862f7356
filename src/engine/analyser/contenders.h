/* The order in which to try a position's guesses one by one, where a search of the position itself
 * would take too long to give anything. */
#pragma once

#include "engine/position/classes.h"
#include "engine/system/stop.h"

/* Puts the likeliest to be best first, the same way on every machine. Leaves them as they are if
 * the stop comes first. False if out of memory. */
bool classes_sort_by_promise(Classes *classes, const Position *position, int threads,
                             const Stop *stop);

/* The same by these bounds, which are by guess, the lowest first. */
bool classes_sort_by_bounds(Classes *classes, const Total *bounds);
