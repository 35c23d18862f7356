/* The baseline of the literature: guess any secret that is still possible. */
#pragma once

#include "engine/policy/build.h"

/* Each of a position's secrets is as likely to be drawn, whatever its weight. A seed gives one
 * policy on every machine. Every secret must be among the guesses. */
hb_status random_possible_policy(const Position *start, Forced forced, int seed, Stop stop,
                                 Policy **policy, hb_error *error);
