/* No guess makes more parts of a subset than of the set. So with the guesses in that order, a pass
 * for any position below can stop at the first that has too few. Sorting them is expensive, so a
 * loop over a position's guesses does it only once it has shown that it will last. */
#pragma once

#include "engine/search/candidates.h"

typedef struct {
    long long since;   /* the worker's effort when the loop began */
    bool done;         /* or found impossible */
    ReplyTable *table; /* for `table_release` */
} Sorting;

/* Between two guesses of the list, of which so many have been tried. It may move the position and
 * the list to another table. */
void sort_if_worth_it(Sorting *sorting, Worker *worker, Position *position, Candidates *list,
                      int tried);
