/* Were every part of a guess finished perfectly, a secret would cost one query more only if it is
 * not alone in its part (identify), or not the first of it to be guessed (hit). The least such
 * total over all guesses is a scan's `bound`. */
#include "search/static_bounds.h"

#include <string.h>

#include "search/members.h"

static int largest_part(const ReplyTable *table, const Position *position, int column) {
    int sizes[MAX_REPLIES];
    memset(sizes, 0, table->reply_count * sizeof *sizes);
    int largest = 0;
    for (int i = 0; i < position->count; i++)
        largest = max_int(largest, ++sizes[table_reply(table, position->rows[i], column)]);
    return largest;
}

/* Parts of one or two secrets are finished perfectly, which makes the bound exact. */
static Value value_of_scan(const Search *search, const Position *position, Scan scan) {
    const Objective *objective = &search->objective;
    if (position->count <= 2 * scan.reach.branches + 1) {
        const int largest = largest_part(&search->table, position, scan.column);
        if (largest <= 2)
            return exactly(scan.bound, 1 + perfect_depth(objective, largest));
    }
    Position measured = *position;
    measured.reach = scan.reach;
    return at_least(max_total(scan.bound, bound_by_size(objective, &measured, MAX_CODES).total));
}

static Value within_cap(Value value, int cap) {
    return value.exact && value.depth > cap ? at_least(value.total) : value;
}

Value bound_by_members(Worker *worker, const Position *position, int cap) {
    const Objective *objective = &worker->search->objective;
    const Total perfect = perfect_total(objective, position->count);
    const Total others = apart_total(objective, position);
    const Scan scan = members_scan(worker, position, perfect);
    if (search_is_halted(worker->search))
        return at_least(0);
    if (scan.bound > others)
        return at_least(others);
    /* Only under hit can a guess that is not perfect be this cheap: it leaves just one pair. */
    return within_cap(exactly(scan.bound, 1 + perfect_depth(objective, 1 + (scan.bound > perfect))),
                      cap);
}

/* Stops at a guess whose bound is `enough`; the reach then covers only those seen. */
static Scan scan_until(Worker *worker, const Position *position, Total enough) {
    if (worker->search->game->only_possible)
        return members_scan(worker, position, enough);
    Slice slice = worker_slice(worker, position->rows, position->count);
    return worker->search->kernel->scan(&slice, enough);
}

Scan scan_position(Worker *worker, const Position *position) {
    Scan scan = scan_until(worker, position, -1);
    return search_is_halted(worker->search) ? (Scan){.reach = position->reach} : scan;
}

Value bound_by_scan(const Search *search, const Position *position, Scan scan, int cap) {
    if (search_is_halted(search))
        return at_least(0);
    if (position->count > capacity_within(&search->objective, scan.reach, cap))
        return at_least(NO_POLICY);
    return within_cap(value_of_scan(search, position, scan), cap);
}

Value bound_by_guesses(Worker *worker, const Position *position, int cap) {
    const Search *search = worker->search;
    const Objective *objective = &search->objective;
    const Total apart = apart_total(objective, position);
    const long long start = worker->effort;
    Value value = at_least(0);
    /* The scan may stop at a guess that tells all apart only if no member does better. */
    if (position->count < position->reach.merit)
        value = bound_by_members(worker, position, UNCAPPED);
    Scan scan = {.bound = apart};
    if (!value.exact) {
        scan = scan_until(worker, position, apart);
        if (search_is_halted(search))
            return at_least(0);
        value = value_of_scan(search, position, scan);
    }
    worker_learn(worker, fact_of(position->key, UNCAPPED, value), start, false);
    if (scan.bound <= apart || position->count <= capacity_within(objective, scan.reach, cap))
        return within_cap(value, cap);
    worker_learn(worker, fact_of(position->key, cap, at_least(NO_POLICY)), start, false);
    return at_least(NO_POLICY);
}
