/* hitblow verify --certificate: which of some results a certificate proves. */
#pragma once

#include "files/lists/game_options.h"

/* Prints a verdict for each file, and each row of strategies. `path` is a table, a policy or a
 * folder of them. HB_OK only if the proof holds, covers something there, and is at odds with
 * nothing there nor with any GAME options. */
hb_status verify_with_certificate(const GameOptions *options, const char *path,
                                  const char *certificate, hb_error *error);
