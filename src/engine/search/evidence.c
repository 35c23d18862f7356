#include "engine/search/evidence.h"

#include <stdlib.h>

#include "engine/position/allowed.h"
#include "engine/search/depth/capacity.h"
#include "engine/search/depth/families.h"
#include "engine/search/depth/shrink.h"
#include "engine/search/progress.h"
#include "engine/search/sharing/abdada.h"
#include "engine/search/solve.h"
#include "engine/search/sorting.h"
#include "engine/search/static_bounds.h"
#include "engine/search/symmetries.h"

struct Examination {
    Worker *worker;
    Frame *frame;
    Position position;
    ReplyTable *table; /* its own, or NULL */
    Sorting sorting;
    Scan scan;
    Candidates list;
    Listed which;
    CoreList cores; /* for the search below it; open if it has a position */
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

Examination *examination_open_for_cap(Worker *worker, const Position *position, int cap) {
    const Game *game = position_game(position);
    const int any_branches = min_int(max_int(position->count, 2), UINT16_MAX - 2);
    Examination *made = examination_open(worker, position, any_branches);
    if (!made)
        return NULL;
    Position *own = &made->position;
    made->table = table_acquire(worker, own);
    const int to_choose = guesses_to_choose(&worker->objective, cap);
    const bool look_alikes = find_peel(worker, own);
    /* With many replies a scan is slow, and so is the check of a room, while small cores abound. */
    if (look_alikes || to_choose != 2 || has_few_replies(game->rules) || !has_cores(game)) {
        /* The checker derives an inherited capacity of two from the peel that it was found with. */
        own->reach.in_two = position->reach.in_two;
        own->reach.peel = look_alikes ? own->reach.peel : position->reach.peel;
        own->reach = reach_after_scan(own->reach, scan_position(worker, own).reach);
    }
    if (to_choose >= 3)
        find_capacity_of_two(worker, own);
    core_list_open(&made->cores, worker, own);
    made->list.alive = set_first_bits(made->frame->alive, own->table->columns);
    return made;
}

int examined_room(const Examination *examination, int cap) {
    const Position *position = &examination->position;
    return min_int(capacity_within(&examination->worker->objective, position->reach, cap),
                   position->count);
}

void examination_close(Examination *examination) {
    if (!examination)
        return;
    if (examination->cores.position)
        core_list_close(&examination->cores, examination->worker);
    sorting_end(&examination->sorting, examination->worker);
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
                        examination->which, cap, budget, group);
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
    examination->sorting = sorting_begin(worker, position);
    while (work.goes_on(work.context) && tasks_next(&tasks)) {
        sort_if_worth_it(&examination->sorting, worker, position, list, tasks_dealt_with(&tasks));
        Candidate *next = &list->items[tasks.task];
        if (!next->done && is_alive(list, next) && !work.is_settled(work.context, next->column)) {
            if (!task_claim(&tasks, claim_key(guess_key(position, next->column)), IF_FREE))
                continue;
            progress_mark(worker, tasks.task, tasks.count, HEAVIEST_FIRST);
            work.settle(work.context);
        }
        next->done = true;
        list->alive[next->column / 64] &= ~(UINT64_C(1) << next->column % 64);
    }
    tasks_end(&tasks);
}

bool examination_strike(Examination *examination, const Row *members, int count,
                        Features features) {
    Worker *worker = examination->worker;
    const Position *position = &examination->position;
    const ReplyTable *table = position->table;
    if (!table->replies)
        return false;
    Row rows[MOST_ADVISED];
    for (int i = 0; i < count; i++)
        rows[i] = position->rows[members[i]];
    const bool any = strike_by_rows(worker, table, rows, count, features, examination->list.alive);
    examination->which = any ? ONLY_ALIVE : examination->which;
    return any;
}

bool is_struck(const Examination *examination, int column) {
    return !is_alive(&examination->list, &(Candidate){.column = (Column)column});
}

void examine_parts(Examination *examination, int count, PartWork work) {
    Worker *worker = examination->worker;
    Tasks tasks = tasks_begin(worker, count, claim_key(examination->position.key), true);
    if (!frame_push(worker)) /* for the progress of this loop */
        return;
    while (!must_stop(worker) && tasks_next(&tasks)) {
        const Position *part = work.wanted(work.context, tasks.task);
        if (!part || !task_claim(&tasks, claim_key(part->key), IF_FREE))
            continue;
        progress_mark(worker, tasks.task, tasks.count, HEAVIEST_LAST);
        work.work(work.context, tasks.task);
    }
    tasks_end(&tasks);
    frame_pop(worker);
}

bool fails_with_last_guess(Worker *worker, const Position *position, int cap) {
    return guesses_to_choose(&worker->objective, cap) == 1 && breaks_cap(worker, position, cap);
}

static bool is_known_to_break(Worker *worker, const Position *part, int cap) {
    if (position_is_over(part) || (cap && part->count <= cap))
        return false; /* each query can finish one secret */
    if (part->count > capacity_within(&worker->objective, part->reach, cap) ||
        recall(worker, part->key, cap).total == NO_POLICY)
        return true;
    CoreList cores;
    core_list_open(&cores, worker, part);
    const bool holds = holds_core(&cores, worker, cap);
    core_list_close(&cores, worker);
    return holds;
}

static const Position *smallest_known_to_break(Worker *worker, Split split, int cap) {
    const Position *smallest = NULL;
    for (const Position *part = split.parts; part < split.parts + split.count; part++)
        if ((!smallest || part->count < smallest->count) && is_known_to_break(worker, part, cap))
            smallest = part;
    return smallest;
}

const Position *advise_part(Examination *examination, int column, int cap) {
    Worker *worker = examination->worker;
    const Scope scope = worker->scope;
    worker_set_scope(worker, (Scope){.depth_only = true});
    const Split split = examine_guess(examination, column);
    const Position *found = smallest_known_to_break(worker, split, cap);
    if (!found && solve_column(worker, &examination->position, column, cap + 1, NO_POLICY).total ==
                      NO_POLICY) {
        found = smallest_known_to_break(worker, split, cap);
        /* The search may keep no trace of the part. */
        for (int size = examination->position.count; !found && size > 1; size /= 2)
            for (const Position *part = split.parts; !found && part < split.parts + split.count;
                 part++)
                if (part->count <= size && part->count > size / 2 && breaks_cap(worker, part, cap))
                    found = part;
    }
    worker_set_scope(worker, scope);
    return found;
}

bool advise_shrinking(const Examination *examination) {
    const Game *game = position_game(&examination->position);
    return has_cores(game) && (examination->position.reach.peel || !has_few_replies(game->rules));
}

int advise_family(Worker *worker, const Position *position, int cap, Row rows[MOST_ADVISED]) {
    return has_cores(position_game(position)) &&
                   guesses_to_choose(&worker->objective, cap) >= worker->search->tuning.deep_guesses
               ? find_hard_family(worker, position, cap, rows)
               : 0;
}

int advise_core(Worker *worker, const Position *position, int cap, Row rows[MOST_ADVISED]) {
    const Tuning *tuning = &worker->search->tuning;
    const bool last_guess = guesses_to_choose(&worker->objective, cap) == 1;
    if (position->count > tuning->shrunk_size && !last_guess)
        return 0;
    const Position some =
        position_subset(position, position->rows, min_int(position->count, tuning->shrunk_size));
    const int most = min_int(tuning->core_size, last_guess ? some.count : some.count * 5 / 8);
    CoreList known;
    core_list_open(&known, worker, &some);
    const int size = find_core(worker, &some, cap, most, rows);
    core_list_close(&known, worker);
    return size < position->count ? size : 0;
}
