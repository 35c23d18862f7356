/* What a node finds out before it tries any guess, cheapest first. Any stage may settle it. */
#include "engine/search/depth/capacity.h"
#include "engine/search/depth/thinning.h"
#include "engine/search/narrow.h"
#include "engine/search/node.h"
#include "engine/search/static_bounds.h"
#include "engine/system/array.h"

/* As in a game of length 1. The scan then tells nearly all that the prices of the guesses would. */
static bool has_two_branches_at_most(Scan scan) {
    return scan.reach.branches <= 2;
}

static void refute_if(Node *node, bool breaks_cap) {
    if (breaks_cap)
        node->known = at_least(NO_POLICY);
}

static void refute_if_too_large(Node *node) {
    const Position *position = &node->position;
    refute_if(node, position->count >
                        capacity_within(&node->worker->objective, position->reach, node->cap));
}

static void take_table(Node *node) {
    node->table = table_acquire(node->worker, &node->position);
}

static void try_last_guess(Node *node) {
    Worker *worker = node->worker;
    if (!asks_only_depth(worker) || guesses_to_choose(&worker->objective, node->cap) != 1)
        return;
    if (some_guess_separates(worker, &node->position))
        node->known = exactly(0, node->cap);
    else
        refute_if(node, !is_halted(worker));
}

static void strike_by_cores(Node *node) {
    if (!guard_sift(&node->guard, node->frame->alive))
        return;
    node->which = ONLY_ALIVE;
    refute_if(node, !any_alive(node->position.table, node->frame->alive));
}

/* Among look-alikes a guess peels off only a few secrets, and most guesses are dominated. */
static void treat_look_alikes(Node *node) {
    Worker *worker = node->worker;
    Position *position = &node->position;
    if (!asks_only_depth(worker))
        return;
    const bool look_alikes = find_peel(worker, position) || position->table->thinned;
    refute_if_too_large(node);
    if (look_alikes && !node_is_over(node) &&
        guesses_to_choose(&worker->objective, node->cap) >= worker->search->tuning.deep_guesses &&
        (node->thinned = table_acquire_undominated(worker, position)))
        strike_by_cores(node);
}

static void scan_guesses(Node *node) {
    Worker *worker = node->worker;
    const Position *position = &node->position;
    if (!is_worth_scanning(worker, position, node->which))
        return;
    const Scan scan = node->scan = scan_position(worker, position);
    node->known = value_merge(node->known, bound_by_scan(worker, position, scan, node->cap));
    node->position.reach = reach_after_scan(position->reach, scan.reach);
    /* Where no guess leaves a secret alone, the scan rates one that tells nothing as high as any.
     * Its only part is this position, so trying it would never end. */
    const bool probes =
        !node_is_over(node) &&
        (position->count <= worker->search->tuning.small_size || has_two_branches_at_most(scan)) &&
        !worker->scope.width && column_tells(position, scan.column);
    node->probe = (Candidate){.column = (Column)scan.column, .done = !probes};
}

/* It bounds the parts of the guesses here, when those have two guesses left to choose. */
static void measure_capacity(Node *node) {
    Worker *worker = node->worker;
    if (asks_only_depth(worker) && !node->position.reach.in_two &&
        guesses_to_choose(&worker->objective, node->cap) == 3)
        find_capacity_of_two(worker, &node->position);
    refute_if_too_large(node);
}

void node_run_stages(Node *node) {
    static void (*const STAGES[])(Node *) = {take_table,        try_last_guess, strike_by_cores,
                                             treat_look_alikes, scan_guesses,   measure_capacity};
    for (int stage = 0; stage < COUNT_OF(STAGES) && !node_is_over(node); stage++)
        STAGES[stage](node);
}
