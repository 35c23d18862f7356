/* The loops that look at a whole vector of guesses at once. `template.h` holds them; a file for
 * each instruction set supplies the few operations that they are written in. */
#pragma once

#include "engine/position/indices.h"
#include "engine/position/reach.h"
#include "engine/system/minmax.h"

/* Rows of replies are padded to a multiple of this, the widest vector that a kernel uses. */
enum { ROW_ALIGNMENT = 64, BYTE_MOST = 255, SCORED_TOGETHER = 32 };

static inline size_t padded_width(int count) {
    return ((size_t)count + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
}

/* Makes a set of the first `count` guesses, with a bit for each, and none for their padding. */
static inline uint64_t *set_first_bits(uint64_t *bits, size_t count) {
    for (size_t word = 0; word < count / 64; word++)
        bits[word] = UINT64_MAX;
    if (count % 64)
        bits[count / 64] = (UINT64_C(1) << count % 64) - 1;
    return bits;
}

/* Whether there are so few replies that a set of them fits a bit mask. */
static inline bool has_few_replies(Rules rules) {
    return reply_win(rules) < FEW_REPLIES;
}

/* `width` guesses, with a row of their symbols for each place. */
typedef struct {
    const uint8_t *symbols;
    size_t stride;
    size_t width;
} Spelling;

/* Asks a guess for exactly `wanted` of some features; see engine/game/restriction.h. */
typedef struct {
    int count;
    int wanted;
    struct {
        uint8_t symbol;
        uint8_t first, end; /* the places where it may stand */
        uint8_t earlier;    /* a guess needs more copies than this there */
    } features[2 * MAX_LENGTH];
} Demand;

/* Some secrets' replies to `width` guesses, from the column `first` of a table on. */
typedef struct {
    const uint8_t *replies;
    size_t first;
    size_t width;
    size_t stride;
    size_t high; /* from a reply's low byte to its high one; 0 if it has none */
    const Row *rows;
    int count;
    Reply win;
    Goal goal;
} Slice;

/* The replies of some secrets to one guess. */
typedef struct {
    const uint8_t *cells;
    const Row *rows;
    size_t stride;
    size_t high; /* from a reply's low byte to its high one; 0 if it has none */
} Replies;

/* How many secrets give each reply, for a block of guesses. */
enum { COUNTED_TOGETHER = 256, LIMITED_REPLIES = 8 };
typedef uint32_t PartSizes[FEW_REPLIES][COUNTED_TOGETHER];

/* The counting loops are compiled for three numbers of replies: those of codes of length 4, 5 and
 * 6. This is the smallest of them that covers the game. */
enum { REPLIES_OF_4 = 15, REPLIES_OF_5 = 21 };
static inline int counted_replies(Reply win) {
    return win < REPLIES_OF_4 ? REPLIES_OF_4 : win < REPLIES_OF_5 ? REPLIES_OF_5 : FEW_REPLIES;
}

/* See engine/search/static_bounds.c. */
typedef struct {
    Reach reach;
    Total bound;
    int column;  /* a guess that has that bound, or NO_COLUMN */
    int largest; /* no part of that guess is larger; a kernel leaves it 0 */
} Scan;

/* A scan's lower bound for a guess is this figure minus the guess's score. Under identify the score
 * is its number of one-secret parts. Under hit it is its number of parts, plus one if it can
 * hit. */
static inline int scan_base(Goal goal, int secrets) {
    return (goal == GOAL_HIT ? 3 : 2) * secrets;
}

typedef struct {
    Total bound;       /* no policy that opens with the guess costs less */
    uint32_t estimate; /* orders the guesses, and proves nothing */
    Column column;
    bool done;
} Candidate;

/* Above the bound of any guess, which is a few dozen queries for each secret at most. */
enum { PRICED_OUT = 1 << 30 };

/* The input of a survey: the prices of parts, and the budget that a guess must stay under. */
typedef struct {
    Reach reach;
    int capacity; /* the largest part that tells something and can keep to the cap */
    int budget;
    int byte_size;
    /* By size of part: its lower bound in the high 32 bits, and its estimate in the low 32. */
    const uint64_t *prices;
    uint64_t win_price; /* what the winning part takes off the price of a lone secret */
} Survey;

/* The candidates so far, and a lower bound for all the guesses that were rejected. */
typedef struct {
    Candidate *end;
    int others;
} Listing;

static inline void listing_offer(Listing *listing, const Survey *survey, const Slice *slice,
                                 size_t column, uint64_t price) {
    const int bound = slice->count + (int)(price >> 32);
    if (bound < survey->budget)
        *listing->end++ =
            (Candidate){bound, (uint32_t)price, (Column)(slice->first + column), false};
    else
        listing->others = min_int(listing->others, bound);
}

/* See engine/search/sieve/sifter.h. */
typedef struct {
    /* The weights of the slice's rows. Where replies are few their sum fits 32 bits; otherwise
     * each fits a byte, and the limit is below BYTE_MOST. */
    uint32_t weights[BYTE_MOST];
    uint32_t limit;
    /* The next two are used only where replies are few. */
    int least_kept; /* a guess that keeps fewer secrets loses more than the limit */
    bool wants_sizes;
} Sieve;

enum { MOST_IN_NETWORK = 512 };

/* One vector of guesses. */
typedef struct {
    size_t column;   /* of the slice */
    uint64_t passed; /* a bit for each whose loss is within the limit */
    uint32_t losses[ROW_ALIGNMENT];
    uint8_t sizes[FEW_REPLIES][ROW_ALIGNMENT]; /* of the parts, if they were asked for */
} Sifted;

/* Some of a position's secrets, with a bit for each. */
enum { SUBSET_WORDS = 2, MOST_IN_SUBSET = 64 * SUBSET_WORDS };
typedef struct {
    uint64_t words[SUBSET_WORDS];
} Subset;

typedef struct {
    const char *name;

    /* These take any rules. */

    /* Writes up to SCORED_TOGETHER rows of a table. */
    void (*score)(const Spelling *guesses, const Code *secrets, int count, Rules rules,
                  uint8_t *replies, size_t stride);
    /* Clears the bit of each guess that does not meet the demand. */
    void (*demand)(const Spelling *guesses, const Demand *demand, uint64_t *alive);
    /* Finds the first vector of guesses, from `column` on, in which some guess passes. Returns the
     * column after that vector. */
    size_t (*sift)(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted);
    /* Clears the bit of each guess that gives one reply to both secrets of every pair; `slice`
     * lists the pairs' rows. */
    void (*drop_coarser)(const Slice *slice, uint64_t *alive);
    /* Whether some guess gives each secret a reply of its own. */
    bool (*separates)(const Slice *slice);
    /* Lowers `least` to the smallest largest part of any guess, and stops once that is `enough`. It
     * takes at most BYTE_MOST secrets. */
    int (*least_largest)(const Slice *slice, int least, int enough);

    /* A sift for the guesses with at least this many parts; a loss is the number of secrets less
     * that of the parts. It needs replies of one byte, and at most MOST_IN_NETWORK secrets. */
    size_t (*sift_by_parts)(const Slice *slice, int least_parts, size_t column, Sifted *sifted);

    /* These need few replies. */

    /* Writes the secrets that give each reply to one guess. */
    void (*subsets)(Replies replies, int count, Reply win, Subset *by_reply);
    /* Writes each guess's number of parts. */
    void (*count_parts)(const Slice *slice, uint8_t *parts);
    /* Adds to the sizes, for at most BYTE_MOST secrets and COUNTED_TOGETHER guesses. */
    void (*count)(const Slice *slice, PartSizes sizes);
    /* Whether some guess leaves no part with more secrets than the limit for its reply. It takes at
     * most BYTE_MOST secrets, and replies below LIMITED_REPLIES. */
    bool (*keeps_within)(const Slice *slice, const uint8_t limits[LIMITED_REPLIES]);
    /* Updates `best` with the guesses of the slice. It stops early once the bound has fallen to
     * `enough`. */
    Scan (*scan)(const Slice *slice, Scan best, Total enough);
    /* Lists the guesses that split the secrets and whose lower bound is under the budget. */
    Listing (*survey)(const Slice *slice, const Survey *survey, Listing listing);
} Kernel;

extern const Kernel PORTABLE_KERNEL;
extern const Kernel AVX2_KERNEL;
extern const Kernel AVX512_KERNEL;
extern const Kernel SIMD128_KERNEL;

/* The named kernel, or for NULL the fastest that this CPU runs. */
hb_status kernel_choose(const char *name, const Kernel **kernel, hb_error *error);
