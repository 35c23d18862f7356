#include "search/glance.h"

#include <limits.h>

#include "search/members.h"

/* The score of a guess that leaves every secret alone in its part, without winning. */
static int apart(const Position *position) {
    return position->count;
}

Value glance_at_members(Worker *worker, const Position *position, int cap) {
    const Goal goal = worker->search->game->goal;
    const int perfect = perfect_total(goal, position->count);
    const int best = apart(position) + (goal == GOAL_HIT);
    const int score = members_scan(worker, position, best).score;
    if (score == best)
        return exactly(perfect, perfect_depth(goal, position->count));
    if (goal == GOAL_IDENTIFY || search_is_halted(worker->search))
        return at_least(perfect);
    /* Only a member can be perfect under hit. One that leaves just a pair costs one more. */
    return score == best - 1 && cap >= 3 ? exactly(perfect + 1, 3) : at_least(perfect + 1);
}

static Scan scan_until(Worker *worker, const Position *position, int enough) {
    if (worker->search->game->only_possible)
        return members_scan(worker, position, enough);
    Slice slice = worker_slice(worker, position->rows, position->count);
    return worker->search->kernel->scan(&slice, enough);
}

Scan scan_position(Worker *worker, const Position *position) {
    Scan scan = scan_until(worker, position, INT_MAX);
    return search_is_halted(worker->search) ? (Scan){.reach = position->reach} : scan;
}

static int largest_part(const ReplyTable *table, const Position *position, int column) {
    int sizes[FEW_REPLIES] = {0};
    int largest = 0;
    for (int i = 0; i < position->count; i++)
        largest = max_int(largest, ++sizes[table_reply(table, position->rows[i], column)]);
    return largest;
}

/* Were every part of the best guess finished perfectly, the position would cost this. Under
 * identify a secret not alone in its part needs a second query; under hit all but one in each part
 * need a third. */
static int total_by_score(Goal goal, const Position *position, int score) {
    return (goal == GOAL_HIT ? 3 : 2) * position->count - score;
}

/* Parts of one or two secrets are finished perfectly, which makes the bound exact. */
static Value value_by_score(const Search *search, const Position *position, Scan scan) {
    const Goal goal = search->game->goal;
    const int total = total_by_score(goal, position, scan.score);
    if (scan.score && position->count <= 2 * scan.reach.branches + 1) {
        int largest = largest_part(&search->table, position, scan.column);
        if (largest <= 2)
            return exactly(total, 1 + perfect_depth(goal, largest));
    }
    return at_least(max_int(total, floor_total(goal, scan.reach, position->count)));
}

static Value within_cap(Value value, int cap) {
    return value.exact && value.depth > cap ? at_least(value.total) : value;
}

Value value_of_scan(const Search *search, const Position *position, Scan scan, int cap) {
    if (search_is_halted(search))
        return at_least(0);
    if (position->count > floor_capacity(search->game->goal, scan.reach, cap))
        return at_least(NO_POLICY);
    return within_cap(value_by_score(search, position, scan), cap);
}

Value glance_at_guesses(Worker *worker, const Position *position, int cap) {
    const Search *search = worker->search;
    const Goal goal = search->game->goal;
    const long long start = worker->effort;
    Value value = at_least(0);
    /* The scan may stop at a guess that tells all apart only if no member does better. */
    if (goal == GOAL_HIT && position->count < position->reach.merit)
        value = glance_at_members(worker, position, UNCAPPED);
    Scan scan = {.score = apart(position)};
    if (!value.exact) {
        scan = scan_until(worker, position, apart(position));
        if (search_is_halted(search))
            return at_least(0);
        value = value_by_score(search, position, scan);
    }
    worker_learn(worker, fact_of(position->key, UNCAPPED, value), start, false);
    if (scan.score >= apart(position) || position->count <= floor_capacity(goal, scan.reach, cap))
        return within_cap(value, cap);
    worker_learn(worker, fact_of(position->key, cap, at_least(NO_POLICY)), start, false);
    return at_least(NO_POLICY);
}
