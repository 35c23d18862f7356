#pragma once

#include "engine/search/candidates.h"

bool has_dominance(const Worker *worker, const Position *position);

/* Drops the other guesses that can do no better than this one. */
void drop_dominated(Worker *worker, Candidates *list, const Position *position, int column);
