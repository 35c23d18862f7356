/* Writes a policy down, from whatever chooses a guess at each position. */
#pragma once

#include "engine/game/forced.h"
#include "engine/policy/policy.h"
#include "engine/position/position.h"
#include "engine/system/stop.h"

/* It gets all the positions at one depth together, so that it can share them among threads. None of
 * them is over. */
typedef struct {
    hb_status (*choose)(void *context, const Position *positions, int count, int *guesses,
                        hb_error *error);
    void *context;
} Chooser;

/* The plays are those of the position's secrets, from there on. `*policy` is NULL after a failure.
 */
hb_status policy_build(const Position *start, Forced forced, const char *strategy, Chooser chooser,
                       Policy **policy, hb_error *error);

/* The same for a list of guesses that tells all the secrets apart, so that nothing is chosen. */
hb_status policy_of_list(const Position *start, Codes list, const char *strategy, const Stop *stop,
                         Policy **policy, hb_error *error);

/* Whether the policy begins so. False too if out of memory. */
bool policy_begins_with(const Policy *policy, Forced forced);
