/* A family is the secrets that differ in only one place, as batch, catch and hatch do. A guess can
 * try only a few of them, so a large family is the likeliest core of a large position. */
#pragma once

#include "engine/search/state.h"

/* Tries the position's largest families, short of all its secrets. Returns the size of one that
 * breaks the cap, or 0, and writes its rows. */
int find_hard_family(Worker *worker, const Position *position, int cap, Row rows[MAX_SYMBOLS]);

/* Whether there is one, which it then stores as a core. It looks only where that may save time. */
bool has_hard_family(Worker *worker, const Position *position, int cap);

/* Whether the next one applies. Under other rules a guess can try several of a family at once. */
static inline bool families_bound_totals(const Worker *worker) {
    return worker->search->game->rules.replies == REPLIES_HITS && !worker->scope.depth_only &&
           !worker->objective.weighted;
}

/* For a position of at most BYTE_MOST secrets. */
Value bound_by_families(Worker *worker, const Position *position, int cap);
