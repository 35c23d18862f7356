#pragma once

#include "engine/analyser/state.h"

/* No policy from this position keeps to the cap. If a few of its secrets show why, this adds them
 * to the message. */
void add_reason(Analyser *analyser, Steps after, int cap, hb_error *error);
