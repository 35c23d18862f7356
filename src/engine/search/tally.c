#include "engine/search/tally.h"

#include "engine/position/allowed.h"
#include "engine/search/part_bounds.h"
#include "engine/search/progress.h"

void tally_raise(Tally *tally, Part *part, Value news) {
    const Value value = value_merge(part->value, news);
    if (value.total < part->value.total)
        search_fail(tally->worker->search, FAULT_CONTRADICTION);
    tally_add(tally, value.total - part->value.total);
    if (value.exact && !part->value.exact) {
        tally->inexact--;
        tally->depth = max_int(tally->depth, value.depth);
    }
    part->value = value;
}

void tally_open(Tally *tally, Worker *worker, const Position *position, int column, int cap,
                Total budget, Hindsight hindsight) {
    Frame *frame = frame_push(worker);
    tally->worker = worker;
    tally->frame = frame;
    tally->position = position;
    tally->column = column;
    tally->cap = cap_below(cap);
    tally->budget = budget;
    tally->hindsight = hindsight;
    tally->total = weight_of(&worker->objective, position) * worker->objective.per_query;
    tally->count = tally->waiting = 0;
    tally->depth = worker->objective.spare ? tally->cap : 0;
    tally->tasks.held_slot = -1;
    tally->inexact = 1;
    if (!frame)
        return;
    tally->parts = frame->parts;
    bound_parts(tally);
}

/* How far the part's bound is likely to be below its value, and never quite nothing. */
static double headroom(const Worker *worker, const Part *part) {
    const Position *position = part->position;
    const double depth =
        (double)worker->search->estimates[position->count] / (256.0 * position->count);
    const double weight = (double)weight_of(&worker->objective, position);
    const double margin = 0.03 * weight;
    return margin + fmax(depth * weight - (double)part->value.total + margin, 0);
}

static void begin_round(Tally *tally) {
    const Search *search = tally->worker->search;
    for (Part *part = tally->parts; part < tally->parts + tally->count; part++) {
        part->waiting = !part->value.exact;
        tally->waiting += part->waiting;
    }
    tasks_end(&tally->tasks);
    tally->tasks =
        tasks_begin(tally->worker, tally->count, guess_key(tally->position, tally->column),
                    is_shared(search, tally->position));
}

/* Proving a bound gets far more expensive as it nears the true value, so each part is asked for
 * only a little over its share, by headroom, of what the sum lacks. What one cannot give falls to
 * the others in the next round. */
static Total share_of_budget(const Tally *tally, const Part *part) {
    if (tally->budget == NO_POLICY)
        return NO_POLICY;
    double all = 0;
    for (const Part *other = tally->parts; other < tally->parts + tally->count; other++)
        all += other->waiting && !other->value.exact ? headroom(tally->worker, other) : 0;
    const Total lacking = tally->budget - tally->total;
    const double share = all > 0 ? 1.2 * headroom(tally->worker, part) / all : 1;
    return part->value.total + min_total(lacking, 1 + (Total)(fmin(share, 1) * (double)lacking));
}

/* With no budget only a cap can refute the guess, and the largest part breaks it first. But where
 * the replies bar guesses, a small part that allows few is as likely to, and far quicker to search.
 */
static bool takes_largest_first(const Tally *tally) {
    const Worker *worker = tally->worker;
    return tally->budget == NO_POLICY &&
           !(worker->scope.depth_only && history_matters(worker->search->game));
}

/* What other workers have found may settle the sum, or leave less to ask of each part. */
static void hear_of_parts(Tally *tally) {
    for (Part *part = tally->parts; part < tally->parts + tally->count; part++)
        if (!part->value.exact)
            recall_part(tally, part);
}

Part *tally_next(Tally *tally) {
    const bool largest_first = takes_largest_first(tally);
    Tasks *tasks = &tally->tasks;
    while (tally->frame && tally_is_open(tally) && !must_stop(tally->worker)) {
        if (!tally->waiting)
            begin_round(tally);
        tasks_next(tasks);
        Part *part = &tally->parts[largest_first ? tally->count - 1 - tasks->task : tasks->task];
        if (!part->waiting || (tasks->shared && !task_claim(tasks, part->position->key, IF_FREE)))
            continue;
        if (tasks->shared && has_company(tally->worker->search))
            hear_of_parts(tally);
        if (!tally_is_open(tally))
            break;
        tally->part_budget = share_of_budget(tally, part);
        tally->waiting--;
        part->waiting = false;
        if (tasks->shared) {
            progress_mark(tally->worker, tasks->task, tasks->count,
                          largest_first ? HEAVIEST_FIRST : HEAVIEST_LAST);
            recall_part(tally, part);
        }
        if (!value_settles(part->value, tally->part_budget))
            return part;
    }
    return NULL;
}

Value tally_close(Tally *tally) {
    for (int i = 0; i < tally->count && tally->hindsight.surcharges; i++) {
        const Part *part = &tally->parts[i];
        surcharge_note(tally->hindsight.surcharges, part->position->history.last.reply,
                       part->value.total - part->by_size);
    }
    tasks_end(&tally->tasks);
    if (tally->frame)
        frame_pop(tally->worker);
    return tally->inexact ? at_least(tally->total) : exactly(tally->total, tally->depth + 1);
}
