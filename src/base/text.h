/* Text from a user, made safe to show. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Writes `text`, with \xNN for each byte of anything that the locale cannot print, so that it can
 * neither break a line nor command a terminal. Returns the columns that it takes. With a NULL
 * stream it only measures. */
int text_show(FILE *stream, const char *text);

/* Whether the stream is a terminal, and neither NO_COLOR nor TERM speaks against colour. */
bool wants_colour(FILE *stream);
