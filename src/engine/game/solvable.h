#pragma once

#include "engine/game/game.h"

/* HB_ERROR, naming the secrets at fault, where no policy can reach the goal. */
hb_status game_check_solvable(const Game *game, hb_error *error);
