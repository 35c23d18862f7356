/* How a program takes part in a run that several processes share. */
#pragma once

#include "analysis/ranks/ranks.h"
#include "base/error.h"

/* For every rank but 0: works on its questions until dismissed. After a failure the only way out
 * is `ranks_abort`. */
hb_status ranks_serve(hb_error *error);

/* For rank 0, before `ranks_end`. */
void ranks_dismiss(void);
