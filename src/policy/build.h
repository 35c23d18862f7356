/* Writes a policy down, from whatever chooses a guess at each position. */
#pragma once

#include "policy/policy.h"
#include "position/position.h"

/* It gets all the positions at one depth together, so that it can share them among threads. None of
 * them is over. */
typedef struct {
    hb_status (*choose)(void *context, const Position *positions, int count, int *guesses,
                        hb_error *error);
    void *context;
} Chooser;

/* The plays are those of the position's secrets, from there on. `first` forces the first guess
 * unless it is NO_CODE. `*policy` is NULL after a failure. */
hb_status policy_build(const Position *start, Code first, const char *strategy, Chooser chooser,
                       Policy **policy, hb_error *error);
