/* The exact strategies. */
#pragma once

#include "analysis/question.h"

static inline int request_cap(const PolicyRequest *request) {
    return request->max_depth ? min_int(request->max_depth, UNCAPPED) : UNCAPPED;
}

/* As `run_policy`, but with no policy after HB_TIMEOUT. `result` holds the bounds known so far. */
hb_status optimum_find(Run *run, const PolicyRequest *request, PolicyResult *result,
                       hb_error *error);
