/* The guesses worth trying at a position, likeliest first. */
#pragma once

#include "engine/search/pricing.h"

typedef struct {
    Candidate *items;
    int count;
    uint64_t *alive; /* a bit for each column */
    Total others;    /* a lower bound for the guesses left out as too expensive */
} Candidates;

/* ONLY_ALIVE are those whose bit is set in the frame. */
typedef enum { ALL_GUESSES, ONLY_MEMBERS, ONLY_ALIVE } Listed;

/* Lists, in `frame`, the guesses that tell something and might come in under `budget`, at least
 * one from each class of `group`, which gets the position's symmetries or none. The position has
 * been through `table_acquire`. */
Candidates candidates_list(Worker *worker, Frame *frame, const Position *position, Listed which,
                           int cap, Total budget, Group *group);

/* Gives them the columns of a table that has the same guesses in another order. */
void candidates_move(Candidates *list, const ReplyTable *from, const ReplyTable *to);

static inline void candidates_offer(Candidates *list, Total budget, int column, Price price) {
    if (price.bound < budget)
        list->items[list->count++] =
            (Candidate){price.bound, price.estimate, (Column)column, false};
    else
        list->others = min_total(list->others, price.bound);
}

static inline bool is_alive(const Candidates *list, const Candidate *candidate) {
    return list->alive[candidate->column / 64] >> candidate->column % 64 & 1;
}

static inline void keep_alive(Candidates *list, int column) {
    list->alive[column / 64] |= UINT64_C(1) << column % 64;
}
