/* A part's surcharge is what it is known to cost beyond the bound from its size. The guesses of a
 * position make the same parts again and again, so a node notes these. A guess costs at least its
 * price, which counts no part above that bound, plus the surcharges of its parts; and that often
 * turns it away before it is even split. */
#pragma once

#include "engine/search/state.h"

typedef struct Surcharges Surcharges;

/* For one position, reach and cap, with so many guesses to try. NULL where none are noted. Free it
 * with `free`. */
Surcharges *surcharges_create(const Worker *worker, const Position *position, int guesses);

/* Their sum for this guess, which becomes the one in hand. */
Total surcharges_of_guess(Surcharges *surcharges, Worker *worker, const Position *position,
                          int column);

/* These two are about a part of the guess in hand. */
Total surcharge_of(const Surcharges *surcharges, Reply reply);
void surcharge_note(Surcharges *surcharges, Reply reply, Total amount);
