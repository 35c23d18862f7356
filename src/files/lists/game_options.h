/* Builds the game that the user asked for, reading any lists. */
#pragma once

#include "engine/game/game.h"
#include "files/lists/list_options.h"
#include "files/lists/listener.h"

/* Starts zeroed, but for the listener. */
typedef struct {
    Listener listener;
    GameSpec spec;
    const char *secrets_path;
    const char *guesses_path;
    const char *weights_path;
    const char *exclude_path;
    /* Lists given in memory. Each one's path is then only its name in messages. */
    const char *const *secret_texts, *const *guess_texts, *const *exclude_texts;
    const hb_weight *weight_rows;
    const char *const *decimal_weights; /* as in hitblow.h */
    ListOptions reading;
    Alphabet alphabet;     /* in place of `spec.alphabet`, so that the options can be copied */
    bool alphabet_settled; /* a policy has fixed it, so no list may add letters */
    bool given;            /* whether any GAME option was */
} GameOptions;

static inline bool options_choose_secrets(const GameOptions *options) {
    return options->spec.preset || options->secrets_path;
}

/* Reads any lists, tells their warnings and what was inferred, and builds the game. */
hb_status game_from_options(const GameOptions *options, Game **game, hb_error *error);
