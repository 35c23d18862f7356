/* Strategies that look one guess ahead. They score as they go, and store no replies. */
#pragma once

#include "engine/policy/build.h"
#include "engine/policy/rating.h"
#include "engine/position/symmetry.h"
#include "engine/system/stop.h"

/* Threads may share one. Its positions are on the game's own table, in COLUMNS_BY_CODE. */
typedef struct {
    const Rating *rating;
    const Symmetries *symmetries;
    Stop stop;
} Heuristic;

/* Lists the guesses that tie for best, in any order. If some of them may be the secret, it lists
 * only those. Where several guesses tell all the secrets apart, it may list just one. The
 * position must not be over. The caller frees `ties->codes`. HB_TIMEOUT once the stop is due,
 * and HB_ERROR if out of memory. */
hb_status heuristic_ties(const Heuristic *heuristic, const Position *position, int threads,
                         CodeList *ties);

/* Plays the forced guesses, and after them the lowest of those ties. */
hb_status heuristic_policy(const Heuristic *heuristic, const Position *start, Forced forced,
                           int threads, Policy **policy, hb_error *error);

/* A fair guess in a fixed time, for a position too large for anything else. Of the guesses that
 * there is time to try, it has the smallest expected part on a sample of the secrets. It always
 * tells something. The position has two secrets or more, and is on a table in COLUMNS_FOR_SEARCH.
 */
hb_status quick_guess(const Position *position, const Stop *stop, Code *guess, hb_error *error);
