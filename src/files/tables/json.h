/* Building and writing JSON with Jansson. As there, NULL stands for being out of memory, and each
 * function takes over the values that it is given, so that only the last step needs a check. */
#pragma once

#include <jansson.h>

#include "files/output/output.h"

/* A string of a user's text, which need not be UTF-8: see `text_to_utf8`. */
json_t *json_of_text(const char *text);

/* The array or object, with one more member. */
json_t *json_with_item(json_t *array, json_t *item);
json_t *json_with_member(json_t *object, const char *key, json_t *value);

/* Writes one line. Every '<' is escaped, so that no text in it can end a script element. */
hb_status json_write(const Output *output, json_t *value, hb_error *error);
