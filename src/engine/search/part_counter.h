/* Finds the guesses that make many parts of a large position, where replies are too many for a bit
 * each. Comparing the secrets in pairs would take time in the square of their number. */
#pragma once

#include "engine/search/passes.h"

/* For one symbol in one place of a guess: how many secrets are on the rarer side of each question
 * that it asks, or more. */
typedef struct {
    int16_t is_here;
    int16_t occurs;
    int16_t occurs_again; /* for any copy but the guess's first */
    int16_t unused;
} Minorities;

typedef struct {
    Worker *worker;
    const Position *position;
    bool by_kernel; /* which needs nothing below */
    Minorities minorities[MAX_LENGTH][UINT8_MAX + 1];
    Slice vector; /* the replies of the guesses last passed, close together in memory */
} PartCounter;

/* Whether counting is the quicker way for this position. */
bool counting_pays(const Search *search, const Position *position);

void counter_start(PartCounter *counter, Worker *worker, const Position *position);

/* As a kernel's sift, for the guesses with at least this many parts. A loss is the number of
 * secrets less the number of parts. */
size_t counter_sift(PartCounter *counter, const Slice *slice, int least_parts, size_t column,
                    Sifted *sifted);

/* To a guess that was last passed. */
static inline Replies counter_replies(const PartCounter *counter, const Slice *slice, int column) {
    return slice_replies(counter->by_kernel ? slice : &counter->vector, column);
}
