/* The engine's reader of dates, with utf8proc. */
#pragma once

#include "engine/game/written/date_read.h"

/* As `written_date_read`. */
bool written_date_parse(const char *text, WrittenDate *date);

/* Reads one typed date as a code in `order`. HB_NO, with no message, if the text does not have the
 * form of a date; HB_ERROR if there is no such day. */
hb_status date_parse(const char *text, DateOrder order, Code *code, hb_error *error);

/* Reads a code, which in a game of dates may also be written as a date. */
hb_status typed_code_parse(const Game *game, const char *text, Code *code, hb_error *error);
