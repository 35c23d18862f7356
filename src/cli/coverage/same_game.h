/* Whether a certificate is about a game: the same rules, secrets, weights and guesses. */
#pragma once

#include "cli/coverage/claim.h"
#include "engine/policy/policy.h"

/* A claim whose codes have been put into the symbols of a game that is the same. */
typedef struct {
    Claim claim; /* without `symbols` */
    const Game *game;
    Game *made;          /* `game`, if it was made here */
    bool renamed;        /* the certificate has other names for a preset's symbols */
    bool hashes_trusted; /* a list was known only by its hash */
} Match;

/* HB_NO names the first difference. Whatever the status, the caller clears the match. */
hb_status match_game(const Claim *claim, const Game *game, Match *match, hb_error *error);

/* The same for the game that a table names. `policy` is the table's, or NULL. Where the table has
 * only the hash of a list, the certificate's list must have that hash. */
hb_status match_named_game(const Claim *claim, const GameName *name, int length,
                           const Policy *policy, Match *match, hb_error *error);

void match_clear(Match *match);
