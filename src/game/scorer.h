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
