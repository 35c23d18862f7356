/* A first look at many guesses: how many parts each makes of a few secrets. The kernel counts those
 * for a whole vector of guesses at once, far sooner than they can be rated. */
#pragma once

#include "engine/position/position.h"

enum { MOST_SCREENED = 32 };

/* Screens as long a run of the table's columns as the work covers, in the units of `rating_work`.
 * Writes up to `wanted` that make the most parts, two at least, and returns their number, or -1 if
 * out of memory. They ascend, and are columns of the nearest table that has all the guesses. The
 * sample has at most MOST_SCREENED secrets. */
int screen_guesses(const Position *sample, int wanted, long long work, Column *columns);
