/* Which guess an exact strategy plays. The search stops at any best guess; the choice among equals
 * is made here, so that it never depends on how the search went. */
#include <string.h>

#include "engine/position/allowed.h"
#include "engine/position/classes.h"
#include "engine/search/narrow.h"
#include "engine/search/node.h"
#include "engine/search/solve.h"
#include "engine/search/static_bounds.h"

/* The guesses of least total, then least worst, and the possible secrets among them if any is. */
typedef struct {
    Value value;
    const GuessIndex *guesses; /* they last until the worker's next search */
    int count;
    bool only_lowest; /* any others may be left out */
} Ties;

Value least_depth(Worker *worker, const Position *position, int guess, Value value) {
    for (;;) {
        Value shallower = solve_guess(worker, position, guess, value.depth - 1, value.total + 1);
        if (!shallower.exact || shallower.total > value.total)
            return value;
        value = shallower;
    }
}

/* Leaves in each candidate's bound the least depth at which it reaches `total`, or UNCAPPED, and
 * returns the least of those. */
static int measure_depths(Worker *worker, const Position *position, const Candidates *list,
                          Total total, int cap) {
    Search *search = worker->search;
    int least = UNCAPPED;
    Tasks tasks = tasks_begin(worker, list->count, position->key, is_shared(search, position));
    while (!must_stop(worker) && tasks_next(&tasks)) {
        Candidate *next = &list->items[tasks.task];
        if (next->done ||
            (tasks.shared && !task_claim(&tasks, guess_key(position, next->column), IF_FREE)))
            continue;
        const int guess = position->table->guess_of[next->column];
        const Value value = solve_guess(worker, position, guess, min_int(cap, least), total + 1);
        if (value.exact && value.total < total)
            search_fail(search, FAULT_CONTRADICTION);
        const bool tied = value.exact && value.total == total;
        next->bound = tied ? least_depth(worker, position, guess, value).depth : UNCAPPED;
        next->done = true;
        least = min_int(least, (int)next->bound);
    }
    tasks_end(&tasks);
    return least;
}

/* Symbols that are never renamed can tie by the hundred, and each takes a search of its own. If the
 * lowest guess ties, at a depth that the position's size allows none to beat, it is the choice. */
static void keep_lowest_if_enough(Worker *worker, const Position *position, Candidates *list,
                                  Total total, int cap) {
    const GuessIndex *guess_of = position->table->guess_of;
    if (worker->search->game->symbols <= RENAMED_SYMBOLS || !list->count)
        return;
    Candidate lowest = list->items[0];
    for (const Candidate *item = list->items; item < list->items + list->count; item++)
        lowest = guess_of[item->column] < guess_of[lowest.column] ? *item : lowest;
    Candidate tried = lowest;
    const int depth =
        measure_depths(worker, position, &(Candidates){.items = &tried, .count = 1}, total, cap);
    if (depth != UNCAPPED &&
        position->count > capacity_within(&worker->objective, position->reach, depth - 1)) {
        list->items[0] = lowest;
        list->count = 1;
    }
}

/* Leaves only the candidates of least total, and returns that. A large position has many that come
 * near, and the search's own loop is the quickest to turn them away. */
static Total keep_the_best(Worker *worker, const Position *position, Candidates *list, int cap,
                           Total budget) {
    Node node;
    node_open_for_ties(&node, worker, position, cap, budget, *list);
    try_guesses(&node);
    const Total least = node.incumbent.exact ? node.incumbent.total : NO_POLICY;
    const GuessIndex *guess_of = node.position.table->guess_of;
    list->count = 0;
    for (const Candidate *item = list->items; item < list->items + node.list.count; item++)
        if (max_total(item->bound, node.known.total) < node.budget && is_alive(list, item))
            list->items[list->count++] =
                (Candidate){.column = table_column_of(position->table, guess_of[item->column])};
    node.list.count = 0;
    node_close(&node);
    return least;
}

static bool is_member(const Position *position, int column) {
    for (int i = 0; i < position->count; i++)
        if (member_column(position, i) == column)
            return true;
    return false;
}

static void prefer_members(const Position *position, Candidates *list, int depth) {
    int members = 0;
    for (const Candidate *item = list->items; item < list->items + list->count; item++)
        if (item->bound == depth && is_member(position, item->column))
            list->items[members++] = *item;
    list->count = members ? members : list->count;
}

/* Replaces the ties by the guesses of that kind that reach `total` within `cap`, if any does.
 * Unless the ties' value is exact, a guess may cost less, and it is then the least total that
 * counts. */
static void gather(Worker *worker, Frame *frame, const Position *position, Listed which, int cap,
                   Total total, Ties *ties) {
    const Search *search = worker->search;
    const bool known = ties->value.exact;
    const Total budget = min_total(budget_to_tie(worker, total), NO_POLICY);
    Group group;
    Candidates list = candidates_list(worker, frame, position, which, cap, budget, &group);
    if (ties->only_lowest && known)
        keep_lowest_if_enough(worker, position, &list, total, cap);
    if (!known || (list.count > 1 && position->count >= search->tuning.contested_size)) {
        const Total least = keep_the_best(worker, position, &list, cap, budget);
        if (known && least < total)
            search_fail(worker->search, FAULT_CONTRADICTION);
        total = min_total(total, least);
    }
    const int depth = measure_depths(worker, position, &list, total, cap);
    if (depth == UNCAPPED || must_stop(worker))
        return;
    if (!known)
        prefer_members(position, &list, depth);
    bool *seen = memset(worker->scratch.seen, false, search->game->guess_count);
    *ties = (Ties){exactly(total, depth), frame->ties, 0, ties->only_lowest};
    for (const Candidate *item = list.items; item < list.items + list.count; item++) {
        const int guess = position->table->guess_of[item->column];
        if (item->bound == depth && !seen[guess])
            ties->count += class_list(search->symmetries, &group, guess, seen,
                                      frame->ties + ties->count, NULL);
    }
}

/* Gives the position its own reach, and returns the scan's best column. */
static int measure(Worker *worker, Position *position) {
    if (position->count <= 2)
        return NO_COLUMN;
    const Scan scan = scan_position(worker, position);
    position->reach = scan.reach;
    return scan.column;
}

int count_ties(Worker *worker, const Position *position, Choice choice) {
    Frame *frame = position->count > 1 ? frame_push(worker) : NULL;
    if (!frame)
        return 1;
    Ties ties = {.value = choice.value};
    Position measured = *position;
    ReplyTable *table = table_acquire(worker, &measured);
    measure(worker, &measured);
    gather(worker, frame, &measured, ALL_GUESSES, choice.value.depth, choice.value.total, &ties);
    table_release(worker, table);
    frame_pop(worker);
    return ties.count;
}

/* Finding the total and then the ties would go through the same guesses twice. Under hit that is
 * still the quicker way, since a member often ties, and then the others need not. */
static bool finds_total_with_ties(const Worker *worker, const Position *position, int cap) {
    const Search *search = worker->search;
    return worker->objective.goal == GOAL_IDENTIFY &&
           position->count >= search->tuning.contested_size &&
           search->game->symbols <= RENAMED_SYMBOLS && !recall(worker, position->key, cap).exact;
}

static void gather_with_total(Worker *worker, Frame *frame, const Position *position, int column,
                              int cap, Ties *ties) {
    const long long start = worker->effort;
    const bool probes =
        position->count <= worker->search->tuning.small_size && column_tells(position, column);
    const Value probe =
        probes ? solve_column(worker, position, column, cap, NO_POLICY) : at_least(0);
    gather(worker, frame, position, ALL_GUESSES, cap, probe.exact ? probe.total : NO_POLICY, ties);
    if (ties->count)
        worker_learn(worker, fact_of(position->key, cap, ties->value), start, false);
}

static void gather_members_first(Worker *worker, Frame *frame, const Position *position,
                                 Ties *ties) {
    const Total total = ties->value.total;
    gather(worker, frame, position, ONLY_MEMBERS, ties->value.depth, total, ties);
    /* Any other guess must be shallower to displace a possible secret. */
    const int depth = ties->value.depth - (ties->count > 0);
    if (position->count <= capacity_within(&worker->objective, position->reach, depth))
        gather(worker, frame, position, ALL_GUESSES, depth, total, ties);
}

/* False if the worker must stop. */
static bool find_ties(Worker *worker, const Position *position, int cap, Ties *ties) {
    Search *search = worker->search;
    const long long start = worker->effort;
    const bool with_total = finds_total_with_ties(worker, position, cap);
    if (!with_total)
        ties->value = solve(worker, position, cap, NO_POLICY);
    if (position->count == 1) {
        ties->guesses = &position->table->guess_of[member_column(position, 0)];
        ties->count = 1;
        return true;
    }
    Frame *frame = ties->value.exact || with_total ? frame_push(worker) : NULL;
    if (frame) {
        Position measured = *position;
        ReplyTable *table = table_acquire(worker, &measured);
        const int column = measure(worker, &measured);
        if (with_total)
            gather_with_total(worker, frame, &measured, column, cap, ties);
        else
            gather_members_first(worker, frame, &measured, ties);
        table_release(worker, table);
        frame_pop(worker);
    }
    if (!is_shared(search, position))
        worker_end_job(worker, start);
    /* Some fact promised a policy that no guess has. */
    if (!ties->count && !must_stop(worker))
        search_fail(search, FAULT_CONTRADICTION);
    return !must_stop(worker);
}

/* A symmetry carries the ties over, but not the choice among them: the image of the lowest tie need
 * not be the lowest image. */
static int lowest_image(const Search *search, const Ties *ties, const Symmetry *way) {
    int lowest = search->game->guess_count;
    for (int i = 0; i < ties->count; i++)
        lowest = min_int(lowest, guess_image(search->symmetries, way, ties->guesses[i]));
    return lowest;
}

static Fingerprint choice_key(const Position *position, const Symmetry *way) {
    const int length = position_game(position)->rules.length;
    Fingerprint key = history_key(position, way);
    for (int i = 0; i < position->count; i++)
        key = fingerprint_add(
            key, fingerprint_of(symmetry_apply(way, position_code(position, i), length)));
    return fact_key(key, ABOUT_CHOICE, 0);
}

/* Choices are facts too, so that a resumed run or another rank need not make them again. One that
 * keeps to a lower cap is also the choice there: its rivals were all considered. */
bool choose_for_images(Worker *worker, const Position *position, int cap, const Symmetry *ways,
                       int count, Choice *choices) {
    const Search *search = worker->search;
    const long long start = worker->effort;
    const Symmetry identity = symmetry_identity();
    Ties ties = {.only_lowest = count == 1 && memcmp(ways, &identity, sizeof identity) == 0};
    for (int i = 0; i < count; i++) {
        const Fingerprint key = choice_key(position, &ways[i]);
        Fact fact = worker_find(worker, key, cap);
        choices[i] = (Choice){fact_value(fact), fact.guess};
        if (fact.kind == FACT_EXACTLY)
            continue;
        if ((!ties.count && !find_ties(worker, position, cap, &ties)) || must_stop(worker))
            return false;
        choices[i] = (Choice){ties.value, lowest_image(search, &ties, &ways[i])};
        fact = fact_of(key, cap, ties.value);
        fact.guess = (uint16_t)choices[i].guess;
        if (fact.guess == choices[i].guess)
            worker_learn(worker, fact, start, true);
    }
    return true;
}

/* Of one or two secrets the heavier is a best guess. Where it may not be guessed, the goal is
 * identify and no guess is barred, so any that tells them apart is one. */
static Choice choose_for_few(Worker *worker, const Position *position, int cap) {
    int column = member_column(position, 0);
    for (int next = 0; column == NO_COLUMN; next++)
        column = column_tells(position, next) ? next : NO_COLUMN;
    return (Choice){solve(worker, position, cap, NO_POLICY), position->table->guess_of[column]};
}

bool choose(Worker *worker, const Position *position, int cap, Choice *choice) {
    const Scope scope = worker->scope;
    if (scope.spare && position->count <= 2) {
        *choice = choose_for_few(worker, position, cap);
        return true;
    }
    if ((scope.width || scope.depth_only) && position->count > 2) {
        Position own = *position;
        ReplyTable *table = table_acquire(worker, &own);
        const bool chosen = choose_likeliest(worker, &own, cap, choice);
        table_release(worker, table);
        return chosen;
    }
    const Symmetry identity = symmetry_identity();
    return choose_for_images(worker, position, cap, &identity, 1, choice);
}
