/* Advice for any game, at once, and better advice while the player thinks: exact where the search
 * ends in time. `assist`, the hints of `play` and its grades all come from here. */
#pragma once

#include "dialogue/dialogue.h"
#include "engine/advice/plan.h"

typedef struct {
    const Game *game;
    Strategy strategy; /* an exact one */
    int max_depth;     /* of the whole game; 0 for none */
    Policy *policy;    /* unless NULL, followed for as long as the player does */
    Source source;     /* of that policy */
} Brief;

typedef struct SearchAdvisor SearchAdvisor;

/* The brief's game and policy must outlive it. */
hb_status search_advisor_create(const Brief *brief, SearchAdvisor **advisor, hb_error *error);
void search_advisor_free(SearchAdvisor *advisor);

const Advisor *search_advisor_interface(const SearchAdvisor *advisor);

/* The best plan that it knows after these steps, with up to so many seconds more. It lasts until
 * the next call. What it knew of later steps is forgotten. */
hb_status search_advisor_best(SearchAdvisor *advisor, Steps after, double seconds, Plan *plan,
                              hb_error *error);

/* The same among the plans that open with `first`. The caller clears it. */
hb_status search_advisor_try(SearchAdvisor *advisor, Steps after, Code first, double seconds,
                             Plan *plan, hb_error *error);
