/* Everything that an analysis finds, apart from how it is written. */
#pragma once

#include "engine/analyser/analyser.h"

/* Starts zeroed. */
typedef struct {
    Openings openings;
    /* A row for each strategy that applies. The two optima always do, so OPTIMAL_WORST and
     * OPTIMAL_AVERAGE index their rows. */
    Summary rows[STRATEGY_COUNT];
    Policy *policies[STRATEGY_COUNT];
    int count;
    HeuristicTable heuristics; /* empty unless it is asked for */
} Findings;

/* If the request lists its openings, they must be sorted. Each strategy then takes the one that
 * suits it best. */
hb_status findings_search(Analyser *analyser, const Game *game, const OpeningsRequest *request,
                          Findings *findings, hb_error *error);

void findings_clear(Findings *findings);
