/* Were every part of a guess finished perfectly, a secret would cost one query more only if it is
 * not alone in its part (identify), or not the heaviest of it (hit). The least such total over all
 * guesses is a scan's `bound`. */
#include "engine/search/static_bounds.h"

#include "engine/search/late.h"
#include "engine/search/members.h"
#include "engine/search/sieve/sieve.h"

/* Parts of one or two secrets are finished perfectly, which makes the bound exact. */
static Value value_of_best(const Objective *objective, Scan scan) {
    return scan.largest > 2 ? at_least(scan.bound)
                            : exactly(scan.bound, 1 + perfect_depth(objective, scan.largest));
}

static Value value_of_scan(const Worker *worker, const Position *position, Scan scan) {
    const Objective *objective = &worker->objective;
    if (scan.column != NO_COLUMN && (scan.largest == 0 || scan.largest > 2))
        scan.largest =
            position->count > 2 * scan.reach.branches + 1
                ? position->count
                : price_if_perfect(worker, position, worker_replies(worker, position, scan.column))
                      .largest;
    const Value value = as_counted(objective, value_of_best(objective, scan));
    Position measured = *position;
    measured.reach = scan.reach;
    return value.exact ? value : value_merge(value, bound_by_size(objective, &measured, MAX_CODES));
}

static Value within_cap(Value value, int cap) {
    return value.exact && value.depth > cap ? at_least(value.total) : value;
}

static Value value_of_members(const Objective *objective, const Position *position, Scan scan) {
    const Total others = apart_total(objective, position);
    return as_counted(objective,
                      scan.bound > others ? at_least(others) : value_of_best(objective, scan));
}

Value bound_by_members(Worker *worker, const Position *position, int cap) {
    const Scan scan = members_scan(worker, position);
    if (is_halted(worker))
        return at_least(0);
    const Objective *objective = &worker->objective;
    const Value value =
        within_cap(value_of_members(objective, position, scan), cap - objective->spare);
    return objective->spare && value.exact ? exactly(0, cap) : value;
}

/* The bound of a guess that wins and has all the branches that the position's reach allows, which
 * leaves a scan nothing more to find. -1 if there can be none. */
static Total bound_at_full_reach(const Position *position) {
    const Reach reach = position->reach;
    return reach.saving == reach_of_branches(GOAL_HIT, reach.branches).saving
               ? scan_base(GOAL_HIT, position->count) - reach.saving
               : -1;
}

Scan scan_position(Worker *worker, const Position *position) {
    const Scan scan =
        needs_sieve(worker)
            ? sieve_scan(worker, position, false, &(Scanning){0})
            : scan_further(worker, position, bound_at_full_reach(position), 0, &(Scanning){0});
    return is_halted(worker) ? (Scan){.reach = position->reach} : scan;
}

Value bound_by_scan(Worker *worker, const Position *position, Scan scan, int cap) {
    if (is_halted(worker))
        return at_least(0);
    if (worker->objective.spare)
        return late_by_scan(worker, position, scan, cap);
    if (position->count > capacity_within(&worker->objective, scan.reach, cap))
        return at_least(NO_POLICY);
    /* With time for one guess, that must tell all apart, and so lose nothing. */
    if (cap <= perfect_depth(&worker->objective, position->count) &&
        scan.bound > apart_total(&worker->objective, position))
        return at_least(NO_POLICY);
    return within_cap(value_of_scan(worker, position, scan), cap);
}

/* The scan, which is without weights, has seen every guess that makes more than `few_parts`. Under
 * identify any other leaves fewer secrets alone than that, since some part must have the rest. */
static Value bound_by_rest(const Objective *objective, const Position *position, int cap, Scan scan,
                           int few_parts) {
    const int count = position->count;
    Position measured = *position;
    measured.reach.branches = (uint16_t)max_int(scan.reach.branches, few_parts);
    measured.reach.saving = (uint16_t)max_int(scan.reach.saving, few_parts);
    const Value by_size =
        bound_by_size(objective, &measured, capacity_within(objective, measured.reach, cap));
    if (objective->goal == GOAL_HIT)
        return by_size;
    const int lost = (int)min_total(scan.bound - count, count - few_parts + 1);
    const Total least = weight_of(objective, position) + lightest_weight(objective, position, lost);
    return value_merge(by_size, as_counted(objective, at_least(least)));
}

Value bound_by_best_guesses(Worker *worker, const Position *position, int cap, Total known,
                            int few_parts, Scanning *scanning) {
    const Objective *objective = &worker->objective;
    const Scan nothing_found = {.bound = NO_POLICY};
    if (bound_by_rest(objective, position, cap, nothing_found, few_parts).total <= known)
        return at_least(0);
    scan_further(worker, position, apart_count(objective, position), few_parts, scanning);
    return scanning->whole || is_halted(worker)
               ? at_least(0)
               : bound_by_rest(objective, position, cap, scanning->best, few_parts);
}

/* Enough of a scan for its bound. It may stop at a guess that tells all apart, since only a member
 * can do better. */
static Scan scan_for_bound(Worker *worker, const Position *position, Scanning *scanning) {
    const Objective *objective = &worker->objective;
    if (needs_sieve(worker))
        return sieve_scan(worker, position, true, scanning);
    const Total apart = apart_total(objective, position);
    Scan scan = scan_further(worker, position, apart, 0, scanning);
    if (scan.bound == apart && objective->goal == GOAL_HIT) {
        const Scan members = members_scan(worker, position);
        scan = members.bound < apart ? members : scan;
    }
    if (scan.bound <= apart)
        scan.reach = reach_of_size(objective, position->count);
    return scan;
}

/* This holds for no higher cap. A narrow search must settle the same positions here as when it
 * opens them, so it takes the whole scan. */
static Value late_by_guesses(Worker *worker, const Position *position, int cap) {
    const long long start = worker->effort;
    Position own = *position;
    ReplyTable *table = table_acquire(worker, &own);
    const Scan scan = worker->scope.width ? scan_position(worker, &own)
                                          : scan_for_bound(worker, &own, &(Scanning){0});
    const Value value = bound_by_scan(worker, &own, scan, cap);
    table_release(worker, table);
    worker_learn(worker, fact_of(position->key, cap, value), start, false);
    return value;
}

Value bound_by_guesses(Worker *worker, const Position *position, int cap, Scanning *scanning) {
    if (worker->objective.spare)
        return late_by_guesses(worker, position, cap);
    const long long start = worker->effort;
    Position own = *position;
    ReplyTable *table = table_acquire(worker, &own);
    const Scan scan = scan_for_bound(worker, &own, scanning);
    const bool halted = is_halted(worker);
    const Value value = halted ? at_least(0) : value_of_scan(worker, &own, scan);
    table_release(worker, table);
    if (halted)
        return value;
    worker_learn(worker, fact_of(position->key, UNCAPPED, value), start, false);
    if (position->count <= capacity_within(&worker->objective, scan.reach, cap))
        return within_cap(value, cap);
    worker_learn(worker, fact_of(position->key, cap, at_least(NO_POLICY)), start, false);
    return at_least(NO_POLICY);
}
