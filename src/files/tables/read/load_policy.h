/* From a file and the GAME options to a policy that is known to be true. */
#pragma once

#include "files/lists/game_options.h"
#include "files/tables/read/table_read.h"

/* Reads a policy file in any form, and verifies it against the GAME options; unless they include
 * --game, the file's own names fill in what they leave out. HB_NO for a false policy. On success
 * the caller frees both results, and the plays are in the order of the game's secrets. */
hb_status load_verified_policy(const GameOptions *options, const char *path, Game **game,
                               Policy **policy, hb_error *error);

/* The same in a game that is already made, and under its weights. */
hb_status load_policy_in(const Game *game, const Listener *listener, const char *path,
                         Policy **policy, hb_error *error);

/* The rest is for the commands that only show policies. Those can do without a list of guesses:
 * `*knows_guesses` is then false, and the game has only the ones played. */

/* The game that a table names, changed by any GAME options. `policy` is the table's, or NULL. A
 * caller that cannot do without the list of guesses passes NULL for `knows_guesses`. The caller
 * frees `*game` whatever the status. */
hb_status game_of_table(const GameOptions *given, const char *path, const GameName *name,
                        const Policy *policy, Game **game, bool *knows_guesses, hb_error *error);

/* Weighs and verifies a nameless policy, which was read in `game` with this `status`. Unless
 * `chosen`, that game is only the default, and a failure says so. */
hb_status verify_nameless(const char *path, Table *table, hb_status status, const Game *game,
                          bool chosen, hb_error *error);

/* As `load_verified_policy`. Here --alphabet may also give new names to the symbols of a list. */
hb_status load_policy_to_show(const GameOptions *options, const char *path, Game **game,
                              Policy **policy, bool *knows_guesses, hb_error *error);
