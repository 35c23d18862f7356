#include "engine/search/evidence.h"

#include <stdlib.h>

#include "engine/search/progress.h"
#include "engine/search/sharing/abdada.h"
#include "engine/search/sorting.h"
#include "engine/search/static_bounds.h"
#include "engine/search/symmetries.h"

struct Examination {
    Worker *worker;
    Frame *frame;
    Position position;
    ReplyTable *table, *sorted; /* its own, or NULL */
    Scan scan;
    Candidates list;
};

const Tuning *worker_tuning(const Worker *worker) {
    return &worker->search->tuning;
}

void worker_find_symmetries(const Worker *worker, const Position *position, Group *group) {
    position_symmetries(worker->search, position, group);
}

Examination *examination_open(Worker *worker, const Position *position, int branches) {
    Examination *made = malloc(sizeof *made);
    Frame *frame = made ? frame_push(worker) : NULL;
    if (!frame) {
        worker_out_of_memory(worker);
        free(made);
        return NULL;
    }
    *made = (Examination){worker, frame, .position = *position};
    if (!branches) {
        made->table = table_acquire(worker, &made->position);
        made->scan = scan_position(worker, &made->position);
        branches = made->scan.reach.branches;
    }
    made->position.reach = reach_of_branches(position_game(position)->goal, branches);
    return made;
}

void examination_close(Examination *examination) {
    if (!examination)
        return;
    table_release(examination->worker, examination->sorted);
    table_release(examination->worker, examination->table);
    frame_pop(examination->worker);
    free(examination);
}

const Position *examined(const Examination *examination) {
    return &examination->position;
}

Scan examined_scan(const Examination *examination) {
    return examination->scan;
}

Total examined_bound(Examination *examination, int cap) {
    return bound_by_scan(examination->worker, &examination->position, examination->scan, cap).total;
}

Split examine_guess(Examination *examination, int column) {
    Worker *worker = examination->worker;
    const Frame *frame = examination->frame;
    worker->effort += 4LL * examination->position.count;
    return (Split){frame->positions,
                   position_split(&examination->position, column, worker->scratch.placings,
                                  frame->rows, frame->positions)};
}

Shortlist examination_list(Examination *examination, int cap, Total budget, Group *group) {
    const Candidates list = examination->list =
        candidates_list(examination->worker, examination->frame, &examination->position,
                        ALL_GUESSES, cap, budget, group);
    return (Shortlist){list.items, list.count, list.others};
}

/* Work on a proof is claimed apart from the search's own on the same position. */
static Fingerprint claim_key(Fingerprint key) {
    return fact_key(key, ABOUT_PROOF, 0);
}

void examine_listed(Examination *examination, GuessWork work) {
    Worker *worker = examination->worker;
    Position *position = &examination->position;
    Candidates *list = &examination->list;
    Tasks tasks = tasks_begin(worker, list->count, claim_key(position->key), true);
    Sorting sorting = {.since = worker->effort};
    while (work.goes_on(work.context) && tasks_next(&tasks)) {
        sort_if_worth_it(&sorting, worker, position, list, tasks.step);
        Candidate *next = &list->items[tasks.task];
        if (!next->done && !work.is_settled(work.context, next->column)) {
            if (!task_claim(&tasks, claim_key(guess_key(position, next->column)), false))
                continue;
            progress_mark(worker, tasks.task, tasks.count, HEAVIEST_FIRST);
            work.settle(work.context);
        }
        next->done = true;
    }
    tasks_end(&tasks);
    /* The position has moved to it, and is used until the examination is closed. */
    examination->sorted = sorting.table;
}

void examine_parts(Examination *examination, int count, PartWork work) {
    Worker *worker = examination->worker;
    Tasks tasks = tasks_begin(worker, count, claim_key(examination->position.key), true);
    if (!frame_push(worker)) /* for the progress of this loop */
        return;
    while (!must_stop(worker) && tasks_next(&tasks)) {
        const Position *part = work.wanted(work.context, tasks.task);
        if (!part || !task_claim(&tasks, claim_key(part->key), false))
            continue;
        progress_mark(worker, tasks.task, tasks.count, HEAVIEST_LAST);
        work.work(work.context, tasks.task);
    }
    tasks_end(&tasks);
    frame_pop(worker);
}
