/* The protocols of the two contests. docs/play.md gives their lines. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    const char *name;
    const char *preset; /* the contest's own game */
    /* Under identify the solver marks its queries `?` and its answer `!`, and is told the number
     * of cases and each verdict. Under hit it sends bare guesses and is told only the replies. */
    Goal goal;
    int max_queries;
    int cases; /* the most that one process plays */
    bool repeats_allowed;
} Protocol;

extern const Protocol YUKICODER;
extern const Protocol CODEFORCES;

/* NULL for an unknown name. */
const Protocol *protocol_find(const char *name);

const Protocol *protocol_for_goal(Goal goal);

/* HB_ERROR, with the reason, unless the protocol's lines can carry the game's codes and replies. */
hb_status protocol_check_game(const Protocol *protocol, const Game *game, hb_error *error);
