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
    /* For ENTROPY. Unless it is 0, only a shortlist of the guesses is rated, in about this much
     * `rating_work` for each secret of a position. */
    long long effort;
} Heuristic;

/* Lists the guesses that tie for best, in any order. If some of them may be the secret, it lists
 * only those. Where several guesses tell all the secrets apart, it may list just one. The
 * position must not be over, and with an `effort` it is on a `shortlist_table`. The caller frees
 * `ties->codes`. HB_TIMEOUT once the stop is due, and HB_ERROR if out of memory. */
hb_status heuristic_ties(const Heuristic *heuristic, const Position *position, int threads,
                         CodeList *ties);

/* Plays the forced guesses, and after them the lowest of those ties. */
hb_status heuristic_policy(const Heuristic *heuristic, const Position *start, Forced forced,
                           int threads, Policy **policy, hb_error *error);

/* ENTROPY's guess from a shortlist, in some hundredths of a second, for when there is no policy
 * yet. It always tells something. The position has two secrets or more. HB_TIMEOUT once the stop is
 * due.
 */
hb_status quick_guess(const Position *position, const Stop *stop, Code *guess, hb_error *error);
