/* A position's members are the guesses that are still possible secrets. */
#pragma once

#include "search/state.h"

/* A kernel's scan, over these alone. As there, the result means nothing if the search is halted. */
Scan members_scan(Worker *worker, const Position *position, Total enough);

/* Fills in only the columns. Returns their number. */
int members_list(const ReplyTable *table, const Position *position, Candidate *candidates);
