/* The solver's side of the protocols. */
#pragma once

#include <stdio.h>

#include "contest/protocol.h"
#include "files/tables/moves.h"

typedef struct {
    const Protocol *protocol;
    const Game *game;
    const Move *moves; /* of a policy for either goal */
} Player;

/* HB_OK too where the judge breaks off with -1. */
hb_status player_play(const Player *player, FILE *input, FILE *out, hb_error *error);
