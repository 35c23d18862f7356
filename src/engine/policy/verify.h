/* The independent check of a policy. It scores for itself and shares no code with the search. */
#pragma once

#include "engine/policy/policy.h"

/* Replays the plays in order: every secret once, every guess allowed, every reply right, one guess
 * for each history, the goal reached. Queries after a secret is identified are wasteful, not false.
 * HB_NO describes the first fault, with its line if the play has one; `faulty`, unless it is NULL,
 * then gets that play, or NULL where the fault is a missing secret. */
hb_status policy_verify(const Game *game, const Policy *policy, const Play **faulty,
                        hb_error *error);

/* Only what holds for any true record of play, even by a program that guesses at random: every
 * secret once, every reply right, and each secret hit if that is the goal. */
hb_status policy_verify_record(const Game *game, const Policy *policy, hb_error *error);
