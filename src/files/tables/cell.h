/* What reading and writing agree on about one cell of a CSV file. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum { MAX_FIELD_SIZE = 1024 };

/* A spreadsheet would run text such as =1+1 as a formula, even from between quotes, so it is
 * written after an apostrophe. Text that already starts with such an apostrophe gets another, so
 * that reading can always remove exactly one. */
static inline bool cell_needs_guard(const char *text) {
    text += strspn(text, "' \t\r\n");
    return *text && strchr("=+-@", *text);
}

static inline const char *cell_unguarded(const char *text) {
    return text + (*text == '\'' && cell_needs_guard(text));
}
