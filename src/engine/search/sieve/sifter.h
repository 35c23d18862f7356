/* Goes through the guesses of a position, and gives out those whose loss may be within a limit.
 *
 * A guess's loss is the weight of the secrets that are not alone in their part (identify), or not
 * the heaviest of it (hit). A guess that cannot win costs at least `apart_total` plus its loss. */
#pragma once

#include "engine/search/passes.h"

typedef struct Sifter Sifter;

/* One of three ways to turn guesses away, a vector at a time. None overstates a loss. */
typedef struct {
    /* No later limit exceeds `most`. */
    void (*start)(Sifter *sifter, Total most);
    /* The limit, in the units of this method's losses. */
    uint32_t (*own_limit)(const Sifter *sifter, Total limit);
    /* Puts in `sifted` the slice's next vector in which a guess passes, and returns its end. */
    size_t (*sift)(Sifter *sifter);
} SiftMethod;

extern const SiftMethod BY_LOSS;  /* a kernel adds up the weight that each guess loses */
extern const SiftMethod BY_PARTS; /* counts each guess's parts, of which each saves one secret */
extern const SiftMethod PASS_ALL; /* where neither applies */

struct Sifter {
    const SiftMethod *method;
    Worker *worker;
    const Position *position;
    size_t end_column;
    Goal goal;
    bool weighted;
    Total limit; /* that `sieve` is set to, or -1 */
    Sieve sieve;
    Slice slice;
    size_t end; /* of the vector in hand, in the slice */
    Sifted sifted;
    const Slice *passed; /* has the replies of the vector in hand */

    /* For BY_LOSS. */
    Total unit; /* the weight that counts as 1 */
    Total most;

    /* For BY_PARTS, where no kernel counts. */
    Slice vector; /* a copy of the vector in hand, close together in memory */
};

/* No later limit may exceed `most`. */
void sifter_start(Sifter *sifter, Worker *worker, const Position *position, Columns columns,
                  Goal goal, bool weighted, Total most);

/* The next guess whose loss may be within `limit`, or NO_COLUMN. */
int sifter_next(Sifter *sifter, Total limit);

/* To the guess last given out. */
static inline Replies sifter_replies(const Sifter *sifter, int column) {
    return slice_replies(sifter->passed, column);
}

/* Whether BY_PARTS is quicker for this position than comparing its secrets in pairs. */
static inline bool counting_pays(const Search *search, const Position *position) {
    return position->count >= search->tuning.counted_size;
}

/* Pricing each member would read a large position's replies from all over the table. A member loses
 * as any guess does, but under `hit` saves one query more, so a sifter with that slack finds it. */
static inline bool sifts_members(const Worker *worker, const Position *position) {
    return !worker->objective.weighted && counting_pays(worker->search, position);
}

static inline int slack_for_members(const Worker *worker, const Position *position) {
    return worker->objective.goal == GOAL_HIT && sifts_members(worker, position);
}
