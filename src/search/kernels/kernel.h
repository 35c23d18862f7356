/* The loops that look at every guess at once. `template.h` holds them; a file for each instruction
 * set supplies the few operations that they are written in. */
#pragma once

#include <stdatomic.h>

#include "game/scorer.h"
#include "search/floors.h"

/* Some secrets' replies to all of a table's guesses. */
typedef struct {
    const uint8_t *replies;
    size_t width;
    const uint16_t *rows;
    int count;
    int length;
    Goal goal;
    /* A pass over a huge table takes seconds. Once this is set, its result means nothing. */
    const atomic_bool *halted;
} Slice;

static inline bool slice_goes_on(const Slice *slice, size_t column) {
    return column < slice->width && !atomic_load_explicit(slice->halted, memory_order_relaxed);
}

typedef struct {
    Reach reach;
    /* Under identify the most one-secret parts that a guess makes, under hit the most merit. */
    int score;
    int column; /* a guess that reaches the score */
} Scan;

typedef struct {
    int32_t floor;     /* no policy that opens with the guess costs less */
    uint32_t estimate; /* orders the guesses, and proves nothing */
    uint16_t column;
    bool done;
} Candidate;

typedef struct {
    Reach reach;
    int capacity; /* the largest part that can keep to the cap */
    int budget;
    /* For each size of part: its floor in the high half, its estimate in the low. */
    const uint64_t *prices;
    uint64_t win_price; /* what the winning part takes off the price of a lone secret */
} Survey;

typedef struct {
    const char *name;
    /* Stops at the first guess that scores `enough`; the reach then covers only those seen. */
    Scan (*scan)(const Slice *slice, int enough);
    /* Lists the guesses that tell something and whose floor is under the budget, and lowers
     * `*others` to a floor for the rest. */
    int (*survey)(const Slice *slice, const Survey *survey, Candidate *candidates, int *others);
    /* Clears the bit of each guess that gives one reply to both secrets of every pair; `slice`
     * lists the pairs' rows. */
    void (*strike)(const Slice *slice, uint64_t *alive);
} Kernel;

extern const Kernel PORTABLE_KERNEL;
extern const Kernel AVX2_KERNEL;
extern const Kernel AVX512_KERNEL;

/* The named kernel, or for NULL the fastest that this CPU runs. */
hb_status kernel_choose(const char *name, const Kernel **kernel, hb_error *error);
