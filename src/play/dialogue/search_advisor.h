/* Advice for any game within a second: exact where the search ends in time, else heuristic. */
#pragma once

#include "analyser/analyser.h"
#include "play/dialogue/dialogue.h"

typedef struct {
    Analyser *analyser;
    Strategy strategy;    /* an exact one */
    const Policy *policy; /* unless NULL, followed for as long as the player does */
    Source source;        /* of that policy */

    /* One for each position of the history last asked about, from the opening on. Start zeroed. */
    struct Turn *turns;
    int turn_count;
} SearchAdvisor;

/* An Advise whose advisor is a SearchAdvisor. */
hb_status search_advise(void *advisor, const Situation *situation, Proposal *proposal,
                        hb_error *error);

void search_advisor_clear(SearchAdvisor *advisor);
