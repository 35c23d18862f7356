/* The checker's size formula (docs/certificates.md), and what it says of a guess. The writer must
 * never get more from it than the checker does. */
#pragma once

#include "proof/subset.h"

/* As the checker has them. */
enum { MAX_CAP = 10000, ANY_CAP = MAX_CAP + 1 };
#define IMPOSSIBLE (1LL << 62)

static inline Total total_add(Total left, Total right) {
    return left < IMPOSSIBLE - right ? left + right : IMPOSSIBLE;
}

static inline int cap_of_parts(int cap) {
    return cap == ANY_CAP ? cap : cap - 1;
}

/* For the parts of one set. */
typedef struct {
    int branches;
    int capacity;    /* a larger part cannot keep to the cap */
    Total weight;    /* of the set */
    uint16_t *steps; /* what the k-th heaviest secret of a part adds, for each unit of its weight */
} Formula;

/* `steps` needs room for one more than the set. */
Formula formula_for(const Board *board, const Subset *set, int cap, int branches, uint16_t *steps);

typedef struct {
    Total least;
    uint64_t key;
    int size;
    int reply;
} Part;

/* Scratch space for `price_guess`. Starts zeroed. */
typedef struct {
    Part by_reply[MAX_REPLIES];
    uint16_t replies[MAX_REPLIES + 1];
} Tally;

/* The least that a policy opening with the guess can cost. Lists the parts that it leaves. */
Total price_guess(const Board *board, const Subset *set, const Formula *formula, int guess,
                  Tally *tally, Part *parts, int *count);

/* A vector pass over all guesses, which spares most of them `price_guess`. */
typedef struct {
    uint16_t *floors; /* by guess: its price is at least `base` and this many units */
    Total base;
    Total unit;
    int branches; /* the most parts that a guess leaves */
} Screen;

/* As a floor: the guess breaks the cap, or leaves the set whole. */
enum { RULED_OUT = UINT16_MAX };

bool screen_applies(const Board *board, const Subset *set);

/* `floors` needs room for a row of the board. */
Screen screen_guesses(const Board *board, const Subset *set, const Formula *formula,
                      uint16_t *floors);

static inline Total screen_price(const Screen *screen, int floor) {
    return floor == RULED_OUT ? IMPOSSIBLE : screen->base + floor * screen->unit;
}

/* The least floor that shows a price of `total`. */
static inline int screen_floor(const Screen *screen, Total total) {
    const Total units = (total - screen->base + screen->unit - 1) / screen->unit;
    return units < 0 ? 0 : units < RULED_OUT ? (int)units : RULED_OUT;
}
