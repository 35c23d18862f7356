/* The recursion: branch and bound. A position costs the least of its guesses (node.h), and a guess
 * the sum of its parts (tally.h). Those two prune, order, and share the work among threads. */
#include "engine/search/solve.h"

#include "engine/search/late.h"
#include "engine/search/sharing/obligation.h"
#include "engine/search/symmetries.h"
#include "engine/search/tally.h"

static Value solve_further(Worker *worker, const Position *position, int cap, Total budget,
                           Value known);

static Value try_column(Worker *worker, const Position *position, int column, int cap, Total budget,
                        Hindsight hindsight);

void try_guesses(Node *node) {
    for (const Candidate *guess; (guess = node_next(node));)
        node_record(node, try_column(node->worker, &node->position, guess->column, node->cap,
                                     node->budget, node_hindsight(node)));
}

static Value least_of_guesses(Worker *worker, const Position *position, int cap, Total budget,
                              Value known) {
    Node node;
    node_open(&node, worker, position, cap, budget, known);
    try_guesses(&node);
    return node_close(&node);
}

static Value sum_of_parts(Worker *worker, const Position *position, int column, int cap,
                          Total budget, Hindsight hindsight) {
    Tally tally;
    tally_open(&tally, worker, position, column, cap, budget, hindsight);
    for (Part *part; (part = tally_next(&tally));)
        tally_raise(
            &tally, part,
            solve_further(worker, part->position, tally.cap, tally.part_budget, part->value));
    return tally_close(&tally);
}

/* The rest puts the cache in front of those two. */

static Value solve_further(Worker *worker, const Position *position, int cap, Total budget,
                           Value known) {
    const long long start = worker->effort;
    /* A renaming changes no value, so all images of a position share what is known. */
    const Fingerprint image = position_canonical_key(worker, position);
    const bool renamed = !fingerprint_equal(image, position->key);
    if (renamed)
        known = value_merge(known, recall(worker, image, cap));
    if (!value_settles(known, budget)) {
        Obligation obligation;
        obligation_begin(&obligation, worker, image, cap, budget);
        known = obligation_end(&obligation, worker,
                               least_of_guesses(worker, position, cap, budget, known));
        if (renamed)
            worker_learn(worker, fact_of(image, cap, known), start, false);
    }
    worker_learn(worker, fact_of(position->key, cap, known), start, false);
    if (!is_shared(worker->search, position))
        worker_end_job(worker, start);
    return known;
}

Value solve(Worker *worker, const Position *position, int cap, Total budget) {
    const Objective *objective = &worker->objective;
    Value known =
        objective->spare
            ? late_by_size(objective, position, cap)
            : bound_by_size(objective, position, capacity_within(objective, position->reach, cap));
    if (!value_settles(known, budget))
        known = value_merge(known, recall(worker, position->key, cap));
    if (value_settles(known, budget) || must_stop(worker))
        return known;
    return solve_further(worker, position, cap, budget, known);
}

static Value try_column(Worker *worker, const Position *position, int column, int cap, Total budget,
                        Hindsight hindsight) {
    if (cap < 1)
        return at_least(NO_POLICY);
    if (!is_shared(worker->search, position))
        return sum_of_parts(worker, position, column, cap, budget, hindsight);
    const long long start = worker->effort;
    const Fingerprint key = guess_key(position, column);
    Value known = recall(worker, key, cap);
    if (value_settles(known, budget))
        return known;
    Obligation obligation;
    obligation_begin(&obligation, worker, key, cap, budget);
    known = value_merge(known, sum_of_parts(worker, position, column, cap, budget, hindsight));
    known = obligation_end(&obligation, worker, known);
    worker_learn(worker, fact_of(key, cap, known), start, true);
    return known;
}

Value solve_column(Worker *worker, const Position *position, int column, int cap, Total budget) {
    return try_column(worker, position, column, cap, budget, (Hindsight){0});
}

Value solve_guess(Worker *worker, const Position *position, int guess, int cap, Total budget) {
    return solve_column(worker, position, table_column_of(position->table, guess), cap, budget);
}
