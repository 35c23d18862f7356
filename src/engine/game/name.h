/* The presets, and how a game's name is put together. `game_spec_from_name` takes it apart. */
#pragma once

#include "engine/game/game.h"

enum { DIGITS = 10 };

typedef struct {
    const char *name;
    bool dates;
    bool distinct; /* no secret, and by default no guess, repeats a symbol */
    int symbols;
    Goal goal;
} Preset;

/* No name means the default. NULL for an unknown one. */
const Preset *preset_find(const char *name);

/* Without weights. `preset` is NULL for a list. */
void name_secrets(Game *game, const Preset *preset);

/* `pool` is NULL for a list. */
void name_guesses(Game *game, const char *pool);

void name_restriction(Game *game);
void name_weights(Game *game);
