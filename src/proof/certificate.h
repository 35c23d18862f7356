/* Writes the proof of what a run has found, for hitblow-check: docs/certificates.md. */
#pragma once

#include "analysis/run.h"
#include "base/output.h"

typedef struct {
    Output output; /* for the caller to open; it is whole only after HB_OK */
    RunOptions options;
} Certificate;

/* Call it before `run_open`. Refuses a game that is too large to check, and takes the writer's
 * share out of the run's memory. */
hb_status certificate_prepare(const Game *game, RunOptions *options, Certificate *certificate,
                              hb_error *error);

/* After an exact strategy has finished on this run: with its policy, or with NULL after HB_NO.
 * These return HB_ERROR if the result is wrong, and HB_TIMEOUT once the run's stop is due. */
hb_status certify_policy(Run *run, const Certificate *certificate, const PolicyRequest *request,
                         const Policy *policy, hb_error *error);

hb_status certify_openings(Run *run, const Certificate *certificate, const Openings *openings,
                           hb_error *error);
