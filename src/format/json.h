#pragma once

#include <stdio.h>

/* Writes UTF-8 text as a JSON string, quotes included. Every '<' is escaped too, so that it cannot
 * end a script element. */
void json_string(FILE *out, const char *text);
