#pragma once

#include "engine/advice/referee/widening.h"

/* The game in which play goes on, under the same rules and with no weights. Its secrets are those
 * of `widened_secrets`. HB_NO if there are none. */
hb_status wider_game_create(const Game *game, Widening widening, Codes denied, Game **wider,
                            hb_error *error);
