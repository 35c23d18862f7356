/* Writes the proof of what an analyser has found, for hitblow-check: docs/certificate-format.md. */
#pragma once

#include "engine/analyser/analyser.h"
#include "engine/system/stream.h"

typedef struct {
    Output output; /* for the caller to open; it is whole only after HB_OK */
    size_t memory; /* for the record of the steps written; 0 for the default */
    /* A cap is refuted without the steps of format 3 if the checker then has to look at no more
     * pairs of a secret and a guess than this; 0 for the default, and negative for never. */
    long long trial;
} Certificate;

/* Call it before making the analyser. Takes the writer's share out of the analyser's memory. */
hb_status certificate_prepare(AnalyserOptions *options, Certificate *certificate, hb_error *error);

/* After an exact strategy has finished for the whole game: with its policy, or with NULL after
 * HB_NO. These return HB_ERROR if the result is wrong, and HB_TIMEOUT once the analyser's stop is
 * due. */
hb_status certify_policy(Analyser *analyser, const Certificate *certificate,
                         const PolicyRequest *request, const Policy *policy, hb_error *error);

hb_status certify_openings(Analyser *analyser, const Certificate *certificate,
                           const Openings *openings, hb_error *error);
