/* Lower bounds on the total of two fixed guesses, for all second guesses at once. */
#pragma once

#include "engine/search/search.h"
#include "engine/system/stop.h"

typedef struct {
    const Position *position;
    uint8_t *parts;  /* by column: how many it makes of the whole position */
    Total *lightest; /* by number: what so many of the lightest secrets weigh */
} PairBounds;

/* The position allows every guess, and must outlive them. False if out of memory. Clear them in
 * either case. Once the stop is due they are weaker, but still true. */
bool pair_bounds_prepare(PairBounds *bounds, const Position *position, int threads,
                         const Stop *stop);
void pair_bounds_clear(PairBounds *bounds);

/* For a task. Returns a bound for each guess that may follow `first`, which holds at any cap. One
 * that is above `limit` may be far from the best that is known. The caller frees them. NULL if the
 * worker must stop. */
Total *pair_bounds_after(const PairBounds *bounds, Worker *worker, int first, Total limit);
