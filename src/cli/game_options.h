/* The GAME options of every command. */
#pragma once

#include "cli/arguments.h"
#include "game/game.h"

/* Starts zeroed. */
typedef struct {
    GameSpec spec;
    const char *secrets_path;
    const char *guesses_path;
    const char *weights_path;
    const char *column;
    DateOrder written_order;
    Alphabet alphabet; /* in place of `spec.alphabet`, so that the options can be copied */
    bool given;        /* whether any GAME option was */
} GameOptions;

OptionGroup game_group(GameOptions *options);

/* Reads any lists, prints their warnings and what was inferred, and builds the game. */
hb_status game_from_options(const GameOptions *options, Game **game, hb_error *error);
