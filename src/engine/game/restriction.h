/* Games in which the replies so far limit the next guess. Each query limits it by itself, and none
 * ever bars a secret that is still possible. */
#pragma once

#include "engine/game/game.h"

/* What another code shares with this one. For each place there is a bit for a hit and, `length`
 * bits higher, one for a copy: the other has that symbol as often as this one has it up to there.
 * A reply tells which bits are set (`places`), or how many of each kind. */
typedef uint64_t Features;
Features features_shared(Code code, Code other, int length);

/* How often the symbol in this place occurs before it. */
int earlier_copies(Code code, int place);

/* Whether one of the game's guesses is still allowed after these queries. */
bool game_allows(const Game *game, const Step *steps, int count, Code guess);

/* The same, as HB_NO with the reason. */
hb_status game_check_allowed(const Game *game, const Step *steps, int count, Code guess,
                             hb_error *error);
