/* Choosing the secret of one game. */
#pragma once

#include "engine/advice/draw.h"

/* Reads the value of --secret. `*secret` then points into `game->secrets`. */
hb_status secret_parse(const Game *game, const char *text, const Code **secret, hb_error *error);
