/* Games in which the replies so far limit the next guess. A guess must satisfy each earlier query
 * separately. A secret that is still possible is always allowed. */
#pragma once

#include "engine/game/game.h"

/* What another code shares with this one, as two bits for each place. Bit `place` is set for a hit.
 * Bit `length + place` is set if the symbol there is matched: for the second `a` of this code, the
 * other needs two. A reply tells which bits are set (`places`), or how many of each kind. */
typedef uint64_t Features;
Features features_shared(Code code, Code other, int length);

/* How often the symbol in this place occurs before it. */
int earlier_copies(Code code, int place);

/* Whether one of the game's guesses is still allowed after these queries. */
bool game_allows(const Game *game, const Step *steps, int count, Code guess);

/* The same, as HB_NO with the reason. */
hb_status game_check_allowed(const Game *game, const Step *steps, int count, Code guess,
                             hb_error *error);
