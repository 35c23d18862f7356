/* An exact strategy against the clock: whenever time runs out, there is a best policy so far. */
#pragma once

#include "analysis/question.h"

/* As `run_policy`. */
hb_status anytime_policy(Run *run, const PolicyRequest *request, PolicyResult *result,
                         hb_error *error);
