/* The secrets that one corrected reply would make fit. Needs only libc. */
#pragma once

#include "engine/game/game.h"

/* A secret that fits all replies but the one at `step`, which would have been `reply`. */
typedef struct {
    Code secret;
    int step;
    Reply reply;
    bool small_slip; /* whether that reply readily becomes the one that was typed */
} NearMiss;

/* Returns how many there are. `misses` must have room for all secrets. They are ordered by step,
 * and within a step the small slips come first. */
int near_misses_find(const Game *game, const Step *steps, int step_count, NearMiss *misses);

/* How many, from the first on, need the same correction. */
int near_misses_alike(const NearMiss *misses, int count);
