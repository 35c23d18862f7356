/* Scores many guesses against one secret at once. */
#pragma once

#include "game/rules.h"

/* Rows of replies are padded to a multiple of this, the widest vector that a kernel uses. */
enum { ROW_ALIGNMENT = 64 };

static inline int padded_width(int count) {
    return (count + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
}

typedef struct Scorer Scorer;

/* NULL if out of memory. Free it with `free`. */
Scorer *scorer_create(const Code *guesses, int count, Rules rules);

/* Writes `padded_width(count)` replies; the padding is 0. Only under `places` does it matter which
 * side is the secret. */
void scorer_row(const Scorer *scorer, Code secret, Reply *replies);

/* The most guesses whose parts are counted at once. */
enum { TALLY_WIDTH = 256 };
typedef uint32_t PartSizes[FEW_REPLIES][TALLY_WIDTH];

/* Counts how many of the secrets give each reply to each guess, several times faster than through
 * `scorer_row`. For a scorer of at most TALLY_WIDTH guesses, under any rules but `places`. `picks`
 * are indexes into `secrets`. Writes the columns up to the padded width. */
void scorer_tally(const Scorer *scorer, const Code *secrets, const int *picks, int count,
                  PartSizes tally);
