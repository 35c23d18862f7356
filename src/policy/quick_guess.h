/* A fair guess in a fixed time, for positions too large for any search. */
#pragma once

#include "base/stop.h"
#include "game/game.h"

/* Of the guesses that there is time to try, the one with the smallest expected part on a sample of
 * the secrets. The game has two secrets or more. The guess always tells something. */
hb_status quick_guess(const Game *game, const Stop *stop, Code *guess, hb_error *error);
