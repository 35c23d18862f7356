/* The loops that look at every guess at once. `template.h` holds them; a file for each instruction
 * set supplies the few operations that they are written in. */
#pragma once

#include <stdatomic.h>

#include "game/scorer.h"
#include "search/objective.h"

/* Some secrets' replies to all of a table's guesses. */
typedef struct {
    const uint8_t *replies;
    size_t width;
    size_t stride;
    const uint16_t *rows;
    int count;
    Reply win;
    Goal goal;
    /* A pass over a huge table takes seconds. Once this is set, its result means nothing. */
    const atomic_bool *halted;
} Slice;

static inline bool slice_goes_on(const Slice *slice, size_t column) {
    return column < slice->width && !atomic_load_explicit(slice->halted, memory_order_relaxed);
}

enum { NO_COLUMN = -1 };

/* See static_bounds.c. */
typedef struct {
    Reach reach;
    Total bound;
    int column;  /* a guess that has that bound, or NO_COLUMN */
    int largest; /* no part of that guess is larger; a kernel leaves it 0 */
} Scan;

/* A guess's bound is this, less its one-secret parts (identify) or its merit (hit). */
static inline int scan_base(Goal goal, int secrets) {
    return (goal == GOAL_HIT ? 3 : 2) * secrets;
}

typedef struct {
    Total bound;       /* no policy that opens with the guess costs less */
    uint32_t estimate; /* orders the guesses, and proves nothing */
    uint16_t column;
    bool done;
} Candidate;

/* Above any number of queries, while a sum of one for each reply still fits an int. */
enum { PRICED_OUT = 1 << 26 };

typedef struct {
    Reach reach;
    int capacity; /* the largest part that tells something and can keep to the cap */
    int budget;
    int byte_size;
    /* For each size of part: its bound in the high half, its estimate in the low. */
    const uint64_t *prices;
    uint64_t win_price; /* what the winning part takes off the price of a lone secret */
} Survey;

/* The candidates so far, and a bound for the guesses turned away. */
typedef struct {
    Candidate *end;
    int others;
} Listing;

static inline void listing_offer(Listing *listing, const Survey *survey, int secrets, size_t column,
                                 uint64_t price) {
    const int bound = secrets + (int)(price >> 32);
    if (bound < survey->budget)
        *listing->end++ = (Candidate){bound, (uint32_t)price, (uint16_t)column, false};
    else
        listing->others = min_int(listing->others, bound);
}

enum { BYTE_MOST = 255 };

/* See sieve.c. */
typedef struct {
    /* The weights of the slice's rows. Where replies are few their sum fits 32 bits; otherwise
     * each fits a byte, and the limit is below BYTE_MOST. */
    uint32_t weights[BYTE_MOST];
    uint32_t limit;
    bool wants_sizes; /* only where replies are few */
    /* With a rival, a guess may also fail if it loses every row whose byte here is 0. */
    bool has_rival;
    uint8_t kept_by_rival[BYTE_MOST];
} Sieve;

/* One vector of guesses. */
typedef struct {
    size_t column;
    uint64_t passed; /* a bit for each whose loss is within the limit */
    uint32_t losses[ROW_ALIGNMENT];
    uint8_t sizes[FEW_REPLIES][ROW_ALIGNMENT]; /* of the parts, if they were asked for */
} Sifted;

typedef struct {
    const char *name;
    /* Stops at the first guess whose bound is `enough`. */
    Scan (*scan)(const Slice *slice, Total enough);
    /* Lists the guesses that tell something and whose bound is under the budget. */
    Listing (*survey)(const Slice *slice, const Survey *survey, Candidate *candidates);
    /* Clears the bit of each guess that gives one reply to both secrets of every pair; `slice`
     * lists the pairs' rows. */
    void (*drop_coarser)(const Slice *slice, uint64_t *alive);
    /* Finds the next vector from `column` on in which any guess passes, and returns where it ends.
     * Only this and the last take more than FEW_REPLIES. */
    size_t (*sift)(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted);
} Kernel;

extern const Kernel PORTABLE_KERNEL;
extern const Kernel AVX2_KERNEL;
extern const Kernel AVX512_KERNEL;

/* The named kernel, or for NULL the fastest that this CPU runs. */
hb_status kernel_choose(const char *name, const Kernel **kernel, hb_error *error);
