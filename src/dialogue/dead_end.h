/* What went wrong when no secret is left: a mistyped reply, or a secret from outside the list. */
#pragma once

#include "dialogue/screen.h"

typedef struct {
    const Step *steps;
    int count;
    Code denied;       /* the only secret that fits, if the player said no to it; else NO_CODE */
    Code denied_guess; /* the same among the other guesses */
} DeadEnd;

/* Whether some guess that is not a secret fits every reply. */
bool dead_end_has_other_guesses(const Game *game, const DeadEnd *dead_end);

hb_status dead_end_explain(const Screen *screen, const DeadEnd *dead_end, hb_error *error);
