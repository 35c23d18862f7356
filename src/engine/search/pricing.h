/* What a guess costs at least, from its parts alone: one guess at a time, under any rules and
 * weights. The kernels do the same for whole vectors of guesses where replies are few and weights
 * equal. */
#pragma once

#include "engine/search/passes.h"

typedef struct {
    Total bound;
    uint32_t estimate;
    int parts;
    int largest;
    bool wins;
} Price;

/* Under weights, estimates are scaled to one total weight, so that they fit 32 bits. */
static inline uint32_t nominal_estimate(double estimate, Total weight) {
    return estimate > 0 ? (uint32_t)(4096 * estimate / (double)weight) : 0;
}

/* Were every part finished perfectly; see static_bounds.c. It has no estimate. */
Price price_if_perfect(const Worker *worker, const Position *position, Replies replies);

/* Sets the worker's prices for the parts of this position. They last until it searches again. */
Survey survey_of(Worker *worker, const Position *position, int cap, Total budget);

/* By those prices. NO_POLICY if it tells nothing, or has a part too large for the cap. */
Price price_of(const Worker *worker, const Position *position, const Survey *survey,
               Replies replies);
