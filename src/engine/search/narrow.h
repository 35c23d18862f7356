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

/* Where replies are many a scan is slow. For the depth alone it pays only by its best guess, which
 * is a good one in a small position, and is not needed once cores have left few to price. */
static inline bool is_worth_scanning(const Worker *worker, const Position *position, Listed which) {
    return !asks_only_depth(worker) || has_few_replies(worker->search->game->rules) ||
           (which == ALL_GUESSES && position->count <= worker->search->tuning.small_size);
}

/* The guesses that the scope allows. The position has the reach that the scan found. */
Candidates candidates_in_scope(Worker *worker, Frame *frame, const Position *position, Scan scan,
                               Listed which, int cap, Total budget);

/* `choose` for three secrets or more, where ties would cost too much or mean nothing: the likeliest
 * guess that reaches the position's value. The position has been through `table_acquire`. */
bool choose_likeliest(Worker *worker, const Position *position, int cap, Choice *choice);
