/* Passes over the guesses that bound how many of a position's secrets a few queries can finish.
 * The position has been through `table_acquire`. What they find holds for any subset of it. */
#pragma once

#include "engine/search/passes.h"

/* Whether one guess tells all the secrets apart. False if the search is halted first. */
bool some_guess_separates(Worker *worker, const Position *position);

/* Sets the `peel` of its reach, and returns true, if no guess halves the position. */
bool find_peel(Worker *worker, Position *position);

/* Sets the `in_two` of its reach, where replies are few. */
void find_capacity_of_two(Worker *worker, Position *position);

/* Whether the sums of hits and blows alone show that two guesses cannot finish the position. It
 * looks only where the cap leaves just two to choose, and needs no table of the position's own. */
bool overflows_anagrams(Worker *worker, const Position *position, int cap);
