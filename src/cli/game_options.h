/* The GAME options of every command. */
#pragma once

#include "cli/arguments.h"
#include "format/read/list_options.h"

/* Starts zeroed. */
typedef struct {
    GameSpec spec;
    const char *secrets_path;
    const char *guesses_path;
    const char *weights_path;
    ListOptions reading;
    Alphabet alphabet;     /* in place of `spec.alphabet`, so that the options can be copied */
    bool alphabet_settled; /* by a policy, even if it is plain: no list may bring its own */
    bool given;            /* whether any GAME option was */
} GameOptions;

static inline bool options_choose_secrets(const GameOptions *options) {
    return options->spec.preset || options->secrets_path;
}

OptionGroup game_group(GameOptions *options);

/* Reads any lists, prints their warnings and what was inferred, and builds the game. */
hb_status game_from_options(const GameOptions *options, Game **game, hb_error *error);
