/* A narrow search plays a smaller game, in which each position allows only its likeliest guesses.
 * Which those are depends on the position alone, and not on cap, budget or cache, so that game has
 * one value for each position and cap, whatever the threads do. Every static bound holds in it. */
#pragma once

#include "engine/search/candidates.h"

/* A budget that lets through every guess with this total. Kernels count queries even where those
 * are free, so there it must be none. */
static inline Total budget_to_tie(const Worker *worker, Total total) {
    return worker->scope.depth_only ? NO_POLICY : total + 1;
}

/* The guesses that the scope allows. The position has the reach that the scan found. */
Candidates candidates_in_scope(Worker *worker, Frame *frame, const Position *position, Scan scan,
                               Listed which, int cap, Total budget);

/* `choose` for three secrets or more, where ties would cost too much or mean nothing: the likeliest
 * guess that reaches the position's value. The position has been through `table_acquire`. */
bool choose_likeliest(Worker *worker, const Position *position, int cap, Choice *choice);
