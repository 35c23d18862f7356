/* The folder that `analyze` writes, read back and checked to be one analysis. */
#pragma once

#include "files/tables/read/table_read.h"

enum { MOST_POLICIES = 2 };

typedef struct {
    Table strategies; /* best first */
    /* Any of the three may be empty. The openings point into `follow_ups`. */
    Table first_guesses;
    Table follow_ups;
    Table heuristics; /* by strategy and guess; each strategy has a row for every opening */
    Table policies[MOST_POLICIES]; /* verified, ordered by secret; there is at least one */
    int policy_count;
    Game *game;
    bool
        knows_guesses; /* false where a list of guesses is known only as far as the tables use it */
} Results;

/* Every file that `results_read` may open, and then NULL. */
extern const char *const RESULTS_FILES[];

/* Needs strategies.csv and policy.csv; any other table that `analyze` always writes gets a warning
 * if it is missing. Whatever the status, the caller clears the results. */
hb_status results_read(const char *folder, Results *results, Warnings *warnings, hb_error *error);

/* The results of one verified policy, which own it and its game whatever the status. */
hb_status results_of_policy(Game *game, Policy *policy, bool knows_guesses, Results *results,
                            hb_error *error);

void results_clear(Results *results);

/* The row of strategies.csv for a strategy, or NULL. */
const Summary *results_row_named(const Results *results, const char *strategy);
