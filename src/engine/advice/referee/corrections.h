/* The corrections of one reply that would make some secret fit. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    int step;
    Reply reply;     /* that it would have been */
    bool small_slip; /* whether that reply readily becomes the one that was given */
    int count;       /* of the secrets that would then fit */
    Total weight;
    Code *secrets; /* the likeliest first */
} Correction;

typedef struct {
    Correction *items; /* by step, and within a step the likeliest first */
    int count;
    int omitted; /* less likely ones */
    Code *secrets;
} Corrections;

/* Keeps the `most` likeliest, and besides them the likeliest for each step that has any. */
hb_status corrections_find(const Game *game, const Step *steps, int count, int most,
                           Corrections *corrections, hb_error *error);

void corrections_clear(Corrections *corrections);
