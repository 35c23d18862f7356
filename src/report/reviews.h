/* What the page adds to the tables: the policy of every strategy, and where each loses. */
#pragma once

#include "engine/analyser/review.h"
#include "report/results.h"

typedef struct {
    Policy *policy;
    bool saved; /* the folder has it; otherwise it is a heuristic, played again */
    bool reviewed;
    Review review;
} ShownPolicy;

typedef struct {
    ShownPolicy policies[MOST_POLICIES + STRATEGY_COUNT]; /* the folder's, then best first */
    int count;
    const char *left_out; /* why reviews are missing, to follow "since"; NULL if none is */
} Reviews;

/* Begins with the folder's policies, unreviewed. The results must outlive the reviews. */
Reviews reviews_start(const Results *results);

/* False, with the reason in `left_out`, if the search is impossible, or is likely to take more than
 * a few seconds and the user is not `patient`. */
bool reviews_are_in_reach(Reviews *reviews, const Results *results, bool patient);

/* The analyser is of the results' game. After HB_TIMEOUT the reviews that were finished stand. */
hb_status reviews_search(Reviews *reviews, const Results *results, Analyser *analyser,
                         hb_error *error);

void reviews_clear(Reviews *reviews);
