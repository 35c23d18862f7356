/* The best policy that runs against the clock have found for each request, in the checkpoint's
 * folder. Version 2 is text, with guesses as indices into the game's:
 *
 *     hitblow policies 2
 *     STRATEGY FIRST MAX_DEPTH WIDTH NAME WITHIN THEN_HASH
 *     DEPTH GUESS...
 *
 * The second line has the request (-1 for a free opening), the width that is done and the policy's
 * name, and the third comes once for each secret; and so on for each request. Version 1 has no
 * WITHIN and THEN_HASH. A policy is verified as it is read, and damage ends the reading. */
#pragma once

#include "engine/analyser/host.h"

#define BEST_POLICIES_FILE "policies"

/* There are none if the file is missing. They are to be cleared whatever the status. */
hb_status best_policies_read(const char *folder, const Game *game, BestPolicies *all,
                             hb_error *error);

/* Writes `latest`, and those of `all` that are for other requests. */
hb_status best_policies_write(const char *folder, const Game *game, const BestPolicies *all,
                              const BestPolicy *latest, hb_error *error);

void best_policies_clear(BestPolicies *all);
