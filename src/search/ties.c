#include "search/ties.h"

#include <string.h>

#include "search/candidates.h"
#include "search/glance.h"
#include "search/solve.h"
#include "search/team/turns.h"

Value least_depth(Worker *worker, const Position *position, int column, Value value) {
    for (;;) {
        Value shallower = solve_guess(worker, position, column, value.depth - 1, value.total + 1);
        if (!shallower.exact || shallower.total > value.total)
            return value;
        value = shallower;
    }
}

/* Leaves in each candidate's floor the least depth at which it reaches `total`, or NO_POLICY, and
 * returns the least of those. */
static int measure_depths(Worker *worker, const Position *position, Candidates *list, int total,
                          int cap) {
    int least = NO_POLICY;
    Turns turns = turns_start(worker, list->count, position->key,
                              is_shared(worker->search, position), HEAVIEST_FIRST);
    while (!worker_must_stop(worker) && turns_next(&turns)) {
        Candidate *next = &list->items[turns.task];
        if (next->done ||
            !turn_take(&turns, guess_key(worker->search, position, next->column), false))
            continue;
        Value value = solve_guess(worker, position, next->column, min_int(cap, least), total + 1);
        bool tied = value.exact && value.total == total;
        next->floor = tied ? least_depth(worker, position, next->column, value).depth : NO_POLICY;
        next->done = true;
        least = min_int(least, next->floor);
    }
    turns_end(&turns);
    return least;
}

/* Replaces the ties by the guesses of `pool` that reach their total within `cap`, if any does. */
static void gather(Worker *worker, Frame *frame, const Position *position, Pool pool, int cap,
                   Ties *ties) {
    const Search *search = worker->search;
    const int total = ties->value.total;
    Group group;
    Candidates list = candidates_list(worker, frame, position, pool, cap, total + 1, &group);
    const int depth = measure_depths(worker, position, &list, total, cap);
    if (depth == NO_POLICY || worker_must_stop(worker))
        return;
    bool *seen = memset(worker->scratch.seen, false, search->game->guess_count);
    *ties = (Ties){exactly(total, depth), frame->indices, 0};
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        if (item->floor == depth && !seen[search->table.guess_of[item->column]])
            ties->count +=
                orbit_list(search->guess_index, &group, search->table.guess_of[item->column], seen,
                           frame->indices + ties->count, NULL);
}

bool ties_find(Worker *worker, const Position *position, int cap, Ties *ties) {
    const Search *search = worker->search;
    const long long start = worker->effort;
    *ties = (Ties){.value = solve(worker, position, cap, NO_POLICY)};
    if (position->count == 1) {
        int own = search->table.own_column[position->rows[0]];
        *ties = (Ties){ties->value, &search->table.guess_of[own], 1};
        return true;
    }
    Frame *frame = ties->value.exact ? frame_push(worker) : NULL;
    if (!frame)
        return false;
    Position measured = *position;
    if (position->count > 2)
        measured.reach = scan_position(worker, position).reach;
    gather(worker, frame, &measured, ONLY_MEMBERS, ties->value.depth, ties);
    /* Any other guess must be shallower to displace a possible secret. */
    int depth = ties->value.depth - (ties->count > 0);
    if (position->count <= floor_capacity(search->game->goal, measured.reach, depth))
        gather(worker, frame, &measured, ALL_GUESSES, depth, ties);
    frame_pop(worker);
    if (!is_shared(search, position))
        worker_end_job(worker, start);
    return !worker_must_stop(worker);
}

Choice ties_choose(const Search *search, const Ties *ties, const Symmetry *way) {
    const Game *game = search->game;
    Code lowest = NO_CODE;
    for (int i = 0; i < ties->count; i++) {
        Code code = symmetry_apply(way, game->guesses[ties->guesses[i]], game->rules.length);
        lowest = code < lowest ? code : lowest;
    }
    return (Choice){ties->value, guess_index_find(search->guess_index, lowest)};
}

/* A choice that keeps to a lower cap is also the choice there: its rivals were all considered. */
bool choice_recall(const Search *search, Fingerprint secrets, int cap, Choice *choice) {
    Fact fact = cache_find(search->cache, fact_key(secrets, ABOUT_CHOICE, 0), cap);
    *choice = (Choice){fact_value(fact), fact.guess};
    return fact.kind == FACT_EXACTLY;
}

void choice_learn(Worker *worker, Fingerprint secrets, int cap, Choice choice, long long start) {
    Fact fact = fact_of(fact_key(secrets, ABOUT_CHOICE, 0), cap, choice.value);
    fact.guess = (uint16_t)choice.guess;
    worker_learn(worker, fact, start, true);
}

bool choose(Worker *worker, const Position *position, int cap, Choice *choice) {
    const long long start = worker->effort;
    if (choice_recall(worker->search, position->key, cap, choice))
        return true;
    Ties ties;
    if (!ties_find(worker, position, cap, &ties))
        return false;
    Symmetry identity = symmetry_identity();
    *choice = ties_choose(worker->search, &ties, &identity);
    choice_learn(worker, position->key, cap, *choice, start);
    return true;
}
