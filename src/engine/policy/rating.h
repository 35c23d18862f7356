/* How the scored heuristics rate a guess by its parts. */
#pragma once

#include "engine/policy/strategy.h"
#include "engine/position/position.h"
#include "engine/system/stop.h"

/* Every rule is a cost to make least, in integers, so that all machines agree on it. Squared
 * weights take 96 bits. */
typedef __int128 Cost;

typedef struct {
    Strategy strategy;
    bool weighs;       /* parts are weighed, not counted */
    int64_t of_size[]; /* the cost of a counted part */
} Rating;

/* NULL if out of memory. Free it with `free`. */
Rating *rating_create(const Game *game, Strategy strategy);

/* A table's columns are rated in blocks, whose parts fit the first-level cache together. */
static inline int block_count(const ReplyTable *table) {
    return (table->columns + COUNTED_TOGETHER - 1) / COUNTED_TOGETHER;
}

static inline int block_size(const ReplyTable *table, int block) {
    return min_int(COUNTED_TOGETHER, table->columns - block * COUNTED_TOGETHER);
}

/* Writes a cost for each column of the block. False if out of memory. */
bool rate_block(const Rating *rating, const Position *position, int block, Cost *costs);

/* The same for every column. HB_TIMEOUT once the stop is due, and HB_ERROR if out of memory. */
hb_status rate_columns(const Rating *rating, const Position *position, int threads,
                       const Stop *stop, Cost *costs);

/* About the work that ENTROPY takes to list one guess and rate it on so many secrets. The unit is
 * one reply that is scored and counted in a vector. */
long long rating_work(const Game *game, int secrets);

/* What ENTROPY overlooks under the goal hit: this secret needs no more queries if it is guessed,
 * where it would need one in a part of its own. To be taken off the cost of that guess. */
Cost rating_of_hit(const Rating *rating, const Position *position, int member);

/* How far above the least cost a guess still ties. */
Cost rating_tolerance(const Rating *rating, const Position *position);

/* The cost of a guess that leaves each secret a part of its own. Only if parts are counted, not
 * weighed. */
Cost rating_of_perfect(const Rating *rating, const Position *position);
