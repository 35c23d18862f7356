/* The best policy that runs against the clock have found for each request, in the checkpoint's
 * folder. Version 1 is text, with guesses as indices into the game's:
 *
 *     hitblow policies 1
 *     STRATEGY FIRST MAX_DEPTH WIDTH NAME      the request (-1 for a free opening), the width that
 *     DEPTH GUESS...                           is done, the policy's name; a line for each secret
 *
 * and so on for each request. A policy is verified as it is read, and damage ends the reading. */
#pragma once

#include "analyser/host.h"

#define BEST_POLICIES_FILE "policies"

/* There are none if the file is missing. They are to be cleared whatever the status. */
hb_status best_policies_read(const char *folder, const Game *game, BestPolicies *all,
                             hb_error *error);

/* Writes `latest`, and those of `all` that are for other requests. */
hb_status best_policies_write(const char *folder, const Game *game, const BestPolicies *all,
                              const BestPolicy *latest, hb_error *error);

void best_policies_clear(BestPolicies *all);
