/* Text from a user, made safe to show. It is taken as UTF-8, whatever the locale. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Writes `text`, with \xNN for each byte of anything that cannot be printed, so that it can
 * neither break a line nor command a terminal. Returns the columns that it takes. With a NULL
 * stream it only measures. */
int text_show(FILE *stream, const char *text);

/* A copy with \xNN for each byte that is not UTF-8, so that different texts stay different. From
 * malloc; NULL if out of memory. */
char *text_to_utf8(const char *text);

/* Whether the stream is a terminal, and neither NO_COLOR nor TERM speaks against colour. */
bool wants_colour(FILE *stream);

static inline const char *plural(long long count) {
    return count == 1 ? "" : "s";
}
