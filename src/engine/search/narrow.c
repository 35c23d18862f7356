#include "engine/search/narrow.h"

#include <math.h>

#include "engine/search/solve.h"
#include "engine/search/static_bounds.h"

/* Equal for guesses that split the position alike, and win alike. */
static uint64_t split_signature(Worker *worker, const Position *position, int column) {
    const Objective *objective = &worker->objective;
    const Replies replies = worker_replies(worker, position, column);
    int *names = worker->scratch.sizes; /* of the parts: one more than the first member */
    uint64_t signature = 0;
    for (int i = 0; i < position->count; i++) {
        const Reply reply = reply_at(replies, i);
        if (!names[reply])
            names[reply] = is_won(objective, reply) ? -1 : i + 1;
        signature = scramble(signature + names[reply]);
    }
    for (int i = 0; i < position->count; i++)
        names[reply_at(replies, i)] = 0;
    worker->effort += position->count;
    return signature;
}

/* Guesses that split alike have one estimate, so only those are compared. */
static void keep_likeliest(Worker *worker, const Position *position, Candidates *list) {
    uint64_t *signatures = (uint64_t *)worker->scratch.candidates;
    int kept = 0;
    for (int i = 0; i < list->count && kept < worker->scope.width && !is_halted(worker); i++) {
        const Candidate next = list->items[i];
        signatures[kept] = split_signature(worker, position, next.column);
        int like = kept - 1;
        while (like >= 0 && list->items[like].estimate == next.estimate &&
               signatures[like] != signatures[kept])
            like--;
        if (like < 0 || signatures[like] != signatures[kept])
            list->items[kept++] = next;
    }
    list->count = kept;
}

/* Pricing every guess in full would take most of the time, so only those are listed whose bound is
 * near that of the scan's best. The margin grows with the width, until it leaves none out. */
static Total listing_budget(Worker *worker, const Position *position, Scan scan) {
    const Survey survey = survey_of(worker, position, UNCAPPED, NO_POLICY);
    const double secrets = 1.5 + position->count / 16.0 + worker->scope.width / 32.0;
    const Total weight = weight_of(&worker->objective, position);
    const double margin = secrets * (double)weight / position->count;
    const Replies best = worker_replies(worker, position, scan.column);
    return price_of(worker, position, &survey, best).bound + 1 +
           (Total)fmin(margin, (double)NO_POLICY / 2);
}

Candidates candidates_in_scope(Worker *worker, Frame *frame, const Position *position, Scan scan,
                               Listed which, int cap, Total budget) {
    const Scope scope = worker->scope;
    if (scope.depth_only)
        budget = NO_POLICY;
    if (scope.width) {
        budget = min_total(listing_budget(worker, position, scan), NO_POLICY);
        cap = UNCAPPED;
    }
    Group group;
    Candidates list = candidates_list(worker, frame, position, which, cap, budget, &group);
    if (scope.width && !is_halted(worker)) {
        keep_likeliest(worker, position, &list);
        list.others = NO_POLICY;
    }
    return list;
}

bool choose_likeliest(Worker *worker, const Position *position, int cap, Choice *choice) {
    Scan scan = {.reach = position->reach};
    *choice = (Choice){0};
    if (is_worth_scanning(worker, position, ALL_GUESSES)) {
        scan = scan_position(worker, position);
        /* A position that the scan settles is never searched, so any width allows that guess. */
        *choice = (Choice){bound_by_scan(worker, position, scan, cap),
                           position->table->guess_of[scan.column]};
    }
    Frame *frame = choice->value.exact ? NULL : frame_push(worker);
    if (!frame)
        return !must_stop(worker);
    Position measured = *position;
    measured.reach = scan.reach;
    const Total total = solve(worker, position, cap, NO_POLICY).total;
    const bool late = worker->scope.spare;
    const Total budget = late ? total + 1 : budget_to_tie(worker, total);
    const Candidates list =
        candidates_in_scope(worker, frame, &measured, scan, ALL_GUESSES, cap, budget);
    /* `late_by_size` counts on guessing the heaviest secret, so that too is allowed at any width.
     */
    for (int i = 0; i < list.count + late && !must_stop(worker); i++) {
        const int column = i < list.count ? list.items[i].column : member_column(position, 0);
        if (column == NO_COLUMN)
            break;
        *choice = (Choice){solve_column(worker, &measured, column, cap, budget),
                           position->table->guess_of[column]};
        if (choice->value.exact && choice->value.total <= total)
            break;
    }
    frame_pop(worker);
    if (!must_stop(worker) && !(choice->value.exact && choice->value.total == total))
        search_fail(worker->search, FAULT_CONTRADICTION);
    return !must_stop(worker);
}
