/* A small game that stands in for one position of a large one. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    int secrets; /* the most to keep */
    int guesses; /* how many to draw, besides those secrets */
    Code wanted; /* an allowed guess to include, or NO_CODE */
} SampleRequest;

typedef struct {
    Game *game;    /* as from `game_after`, but with fewer codes. It may have no policy */
    int fitting;   /* the secrets of the position, kept or not */
    bool is_whole; /* nothing was left out */
} Sample;

/* The same request always gives the same sample. Some secret must fit the steps. */
hb_status game_sample(const Game *game, const Step *steps, int count, SampleRequest request,
                      Sample *sample, hb_error *error);
