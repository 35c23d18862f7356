/* What `judge` and `embed` share, so that the same options set the same problem for both. */
#pragma once

#include "cli/cli.h"
#include "contest/protocol.h"

Option protocol_option(Problem *problem);
Option max_queries_option(Problem *problem);

/* `problem_complete` for the judge's side, where the protocol also decides what is left open of the
 * game: its secrets, its goal and its guesses. */
hb_status problem_complete_with_game(Problem *problem, GameOptions *game, hb_error *error);
