/* Finds the guess with the least loss. The limit falls with each better guess that is found. */
#include "engine/search/members.h"
#include "engine/search/sieve/sieve.h"
#include "engine/search/sieve/sifter.h"

static void consider(const Sifter *sifter, int column, Scan *scan) {
    const Replies replies = sifter_replies(sifter, column);
    scan_offer(scan, sifter->worker->objective.goal, column,
               price_if_perfect(sifter->worker, sifter->position, replies));
}

/* Finds the position's reach, and returns the fewest secrets that a guess other than a member
 * loses. The members are in the scan already, unless they are sifted too. Another guess adds to the
 * reach only with more parts than any so far, and the sieve for `hit` without weights finds those:
 * it loses all but one of each part. */
static int scan_for_reach(Worker *worker, const Position *position, Scanning *scanning,
                          Scan *scan) {
    const Objective *objective = &worker->objective;
    if (has_few_replies(worker->search->game->rules)) {
        const Total all_apart = apart_count(objective, position);
        const Scan unweighted = scan_further(worker, position, all_apart, 0, scanning);
        const Replies replies = worker_replies(worker, position, unweighted.column);
        scan_offer(scan, objective->goal, unweighted.column,
                   price_if_perfect(worker, position, replies));
        scan->reach = unweighted.bound > all_apart ? unweighted.reach
                                                   : reach_of_size(objective, position->count);
        return objective->goal == GOAL_HIT ? position->count - scan->reach.branches
                                           : (int)(unweighted.bound - all_apart);
    }
    const int most = position->count - 1 + slack_for_members(worker, position);
    Sifter sifter;
    sifter_start(&sifter, worker, position, ALL_COLUMNS, GOAL_HIT, false,
                 max_int(most - scan->reach.branches, 0));
    for (int column; (column = sifter_next(&sifter, most - scan->reach.branches)) >= 0;)
        consider(&sifter, column, scan);
    return position->count - scan->reach.branches;
}

Scan sieve_scan(Worker *worker, const Position *position, bool any_bound, Scanning *scanning) {
    const Objective *objective = &worker->objective;
    const Total apart = apart_total(objective, position);
    /* Under identify a member is no better than any other guess, which a scan finds sooner. */
    const bool members_first = has_few_replies(worker->search->game->rules)
                                   ? objective->goal == GOAL_HIT
                                   : !sifts_members(worker, position);
    Scan scan = members_first ? members_scan(worker, position)
                              : (Scan){.bound = NO_POLICY, .largest = position->count};
    if (scan.bound <= apart && scan.largest <= 2) {
        scan.reach = reach_of_size(objective, position->count);
        return scan;
    }
    const Total least = apart + lightest_weight(objective, position,
                                                scan_for_reach(worker, position, scanning, &scan));
    if (scan.bound <= least)
        return scan;
    if (any_bound && objective->weighted)
        return (Scan){scan.reach, least, NO_COLUMN, position->count};
    Sifter sifter;
    sifter_start(&sifter, worker, position, ALL_COLUMNS, objective->goal, objective->weighted,
                 scan.bound - apart - 1);
    for (int column; (column = sifter_next(&sifter, scan.bound - apart - 1)) >= 0;)
        consider(&sifter, column, &scan);
    return scan;
}
