/* Advice from a table of moves, with no search. */
#pragma once

#include "dialogue/dialogue.h"
#include "files/tables/moves.h"

typedef struct {
    const Game *game;
    const Move *moves;
    bool proven; /* otherwise it is the player's own policy */
} MoveTable;

/* The `advise` of a Guide whose `self` is a MoveTable. */
hb_status table_advise(void *table, const Situation *situation, bool afresh, Proposal *proposal,
                       hb_error *error);
