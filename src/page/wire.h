/* What both the program and the module tell a page's scripts. Needs only libc. */
#pragma once

#include <stdio.h>

#include "engine/game/forced.h"

/* The scripts score every secret between two taps, which takes too long in a larger game. */
enum { MOST_PAGE_CODES = 1 << 18 };
#define MOST_PAGE_CODES_TEXT "262,144"

static inline bool fits_in_page(const Game *game) {
    return game->secret_count <= MOST_PAGE_CODES && game->guess_count <= MOST_PAGE_CODES;
}

/* With spaces between them. */
void wire_write_codes(FILE *out, Codes codes, int length);

/* Writes a JSON array of the replies that get a button each, with the winning one last. `places`
 * has too many replies for buttons, so there it writes only the winning one. */
void wire_write_replies(FILE *out, Rules rules);
