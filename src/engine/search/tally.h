/* A guess being valued: a query for every secret, plus the value of each part. The parts' bounds
 * are raised in stages, cheapest first, until they are exact or their sum reaches the budget. */
#pragma once

#include "engine/search/sharing/abdada.h"
#include "engine/search/surcharges.h"

/* What a node has learnt from its earlier guesses; all zero where there is no node. */
typedef struct {
    Surcharges *surcharges; /* NULL, or with this guess in hand */
    bool cap_is_tight;      /* many of them had no policy at all */
} Hindsight;

typedef struct {
    Worker *worker;
    Frame *frame;
    Part *parts; /* those that their size does not settle, smallest first */
    int count;
    int inexact;
    Total total;
    Total budget;
    int depth;         /* of the deepest exact part */
    int cap;           /* for the parts */
    Total part_budget; /* for the part last given out */
    Hindsight hindsight;
    /* The round of searches in hand. */
    const Position *position;
    int column;
    int waiting;
    Tasks tasks;
} Tally;

/* Goes through the stages that need no search. */
void tally_open(Tally *tally, Worker *worker, const Position *position, int column, int cap,
                Total budget, Hindsight hindsight);

/* The part to search next. NULL once the sum is settled, or the worker must stop. */
Part *tally_next(Tally *tally);

static inline bool tally_is_open(const Tally *tally) {
    return tally->inexact && tally->total < tally->budget;
}

static inline void tally_add(Tally *tally, Total more) {
    tally->total = min_total(tally->total + more, NO_POLICY);
}

void tally_raise(Tally *tally, Part *part, Value news);

Value tally_close(Tally *tally);
