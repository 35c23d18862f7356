/* No guess makes more parts of a subset than of the set. So with the guesses in that order, a pass
 * for any position below can stop at the first that has too few. Sorting them is expensive, so a
 * loop over a position's guesses does it only once it has shown that it will last. The workers in
 * one position share the sorted table. */
#pragma once

#include "engine/search/candidates.h"

typedef struct {
    long long since; /* the worker's effort when the loop began */
    bool done;       /* or found impossible */
    ReplyTable *table;
    Common *common; /* or NULL, and the table is then its own */
} Sorting;

/* At the start of the loop. */
Sorting sorting_begin(Worker *worker, const Position *position);

/* Between two guesses of the list, of which this worker has dealt with so many. It may move the
 * position and the list to another table. */
void sort_if_worth_it(Sorting *sorting, Worker *worker, Position *position, Candidates *list,
                      int tried);

/* Once the position and its parts are done with. It may also be all zero. */
void sorting_end(Sorting *sorting, Worker *worker);
