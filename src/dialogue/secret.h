/* Choosing the secret of one game. */
#pragma once

#include "engine/advice/draw.h"

/* Reads a code, which in a game of dates may also be written as a date. */
hb_status typed_code_parse(const Game *game, const char *text, Code *code, hb_error *error);

/* Reads the value of --secret. `*secret` then points into `game->secrets`. */
hb_status secret_parse(const Game *game, const char *text, const Code **secret, hb_error *error);
