/* What went wrong when no secret is left: a mistyped reply, or a secret from outside the list. */
#pragma once

#include "dialogue/screen.h"

typedef struct {
    const Step *steps;
    int count;
    Code denied;       /* the only secret that fits, if the player said no to it; else NO_CODE */
    Code denied_guess; /* the same among the other guesses */
} DeadEnd;

/* Counts the guesses that fit every reply but are not secrets, and writes them to `codes` unless
 * that is NULL. A game of dates has none, since its other guesses are not dates. */
int dead_end_other_guesses(const Game *game, const DeadEnd *dead_end, Code *codes);

/* Long lists are cut short unless `in_full`. */
hb_status dead_end_explain(const Screen *screen, const DeadEnd *dead_end, bool in_full,
                           hb_error *error);
