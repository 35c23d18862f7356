/* From what the user asked for, lists included, to a game. The commands and the library share it.
 */
#pragma once

#include "format/read/list_read.h"

/* Adds what the game's own options say about its files. */
ListOptions list_options_under(ListOptions options, const GameSpec *spec);

/* Reads the lists, and makes the game of them and of `spec`. Without an alphabet or a number of
 * symbols, a list of secrets may bring its own letters, unless `plain` is set. */
hb_status game_from_lists(GameSpec spec, List *secrets, List *guesses, bool plain, Game **game,
                          hb_error *error);
