/* The checker's size formula (docs/certificate-format.md). The writer must never get more from it
 * than the checker does, so it is kept apart from the bounds of the search. */
#pragma once

#include "engine/position/position.h"

/* As a certificate's `spare` line; without one, each query counts. */
enum { COUNTS_QUERIES = -1 };

/* For the parts of one set. */
typedef struct {
    int per_query; /* these two are for each unit of weight */
    int on_finishing;
    int capacity;    /* a larger part cannot keep to the cap */
    uint16_t *steps; /* what the k-th heaviest secret of a part adds, for each unit of its weight */
} Formula;

/* `cap` is that of the parts. `steps` has one entry for each secret of the set. */
Formula formula_for(const Position *set, int cap, int branches, int spare, uint16_t *steps);

/* The least that a part can cost, or NO_POLICY. */
Total formula_bound(const Formula *formula, const Position *part);
