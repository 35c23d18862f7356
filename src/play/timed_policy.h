#pragma once

#include "analysis/run.h"

/* One run for one policy. With HB_TIMEOUT comes the best found by the deadline, if there is one.
 * The caller frees it. */
hb_status timed_policy(const Game *game, const PolicyRequest *request, double deadline,
                       Policy **policy, hb_error *error);
