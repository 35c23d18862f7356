/* Scans and surveys for games with weights, or with too many replies for a bit each. A kernel sifts
 * out the guesses that keep too much weight together, and plain code prices the few that are left.
 */
#pragma once

#include "engine/search/candidates.h"

static inline bool needs_sieve(const Worker *worker) {
    return worker->objective.weighted || !has_few_replies(worker->search->game->rules);
}

/* If `any_bound` will do, a weighted scan stops once it knows how many secrets every guess loses.
 * It then takes them to be the lightest, and gives NO_COLUMN. `scanning` is that of the position
 * without its weights. */
Scan sieve_scan(Worker *worker, const Position *position, bool any_bound, Scanning *scanning);

/* Lists the guesses that might come in under the budget. */
void sieve_survey(Worker *worker, const Position *position, const Survey *survey, Total budget,
                  Candidates *list);

/* The same for some columns, by this worker alone. Those that begin at 0 may add any members. */
void sieve_survey_within(Worker *worker, const Position *position, const Survey *survey,
                         Total budget, Columns columns, Candidates *list);
