/* Lines from a person or a program that cannot be trusted. */
#pragma once

#include <stdio.h>

#include "engine/system/error.h"

/* More than a terminal lets anyone type. */
enum { LINE_LIMIT = 4096 };

/* Without blanks at either end. */
typedef struct {
    char text[LINE_LIMIT + 1];
} Line;

/* A line of ASCII is safe to quote in a message. A person may need more, for the names of symbols,
 * and that line must be quoted through `text_show`. */
typedef enum { ASCII_ONLY, ANY_SCRIPT } Script;

/* Takes the first LINE_LIMIT bytes. White space becomes a blank. Any other byte that cannot be
 * printed in the given script becomes a full stop, which no protocol accepts. */
void line_set(Line *line, const char *bytes, size_t size, Script script);

/* HB_NO at the end of the input. */
hb_status line_read(FILE *input, Line *line, Script script, hb_error *error);
