/* Scans and surveys for games with weights, or with too many replies for a bit each. A kernel sifts
 * out the guesses that keep too much weight together, and plain code prices the few that are left.
 */
#pragma once

#include "search/candidates.h"

static inline bool needs_sieve(const Search *search) {
    return search->objective.weights || !has_few_replies(search);
}

/* Goes on from the scan of the position's members. In haste it may only count the secrets that
 * every guess loses, take them to be the lightest, and name no guess. */
Scan sieve_scan(Worker *worker, const Position *position, Scan members, bool hasty);

/* Lists the guesses that might come in under the budget. */
void sieve_survey(Worker *worker, const Position *position, const Survey *survey, Total budget,
                  Candidates *list);
