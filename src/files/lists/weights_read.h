/* Reads a file with a column of codes and a column of their weights. */
#pragma once

#include "engine/system/warnings.h"
#include "files/lists/list_options.h"

/* Gives the game its weights. `notes` says what was left out or scaled. It may be NULL. */
hb_status weights_read(const char *path, const ListOptions *options, Game *game, Warnings *notes,
                       Warnings *warnings, hb_error *error);

/* The same from a caller's rows, which messages call `name`. Unless `decimals` is NULL, it has
 * their weights, in writing. */
hb_status weights_take(const char *name, const hb_weight *rows, const char *const *decimals,
                       Game *game, Warnings *notes, Warnings *warnings, hb_error *error);
