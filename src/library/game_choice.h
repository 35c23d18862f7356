#pragma once

#include "files/lists/game_options.h"

/* Turns the options of hitblow.h into those that the readers of lists and policies take. The result
 * points into `given`. */
hb_status game_choice_read(const hb_game_options *given, Listener listener, GameOptions *options,
                           hb_error *error);
