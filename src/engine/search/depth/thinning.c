#include "engine/search/depth/thinning.h"

#include <string.h>

#include "engine/search/dominance.h"
#include "engine/search/order.h"

/* A finer split has more parts, so in this order a guess comes before those that it dominates. */
static Candidates list_finest_first(Worker *worker, Frame *frame, const Position *position) {
    const ReplyTable *table = position->table;
    Candidates list = {frame->candidates, table->columns, .alive = frame->alive};
    memset(list.alive, 0, table->width / 8);
    for (int column = 0; column < table->columns; column++) {
        const Replies replies = worker_replies(worker, position, column);
        const int parts = price_if_perfect(worker, position, replies).parts;
        list.items[column] = (Candidate){.estimate = position->count - parts, .column = column};
        keep_alive(&list, column);
    }
    worker->effort += 1LL * table->columns * position->count;
    order_candidates(list.items, list.count, worker->search->tuning.short_list,
                     worker->scratch.candidates);
    return list;
}

/* Writes the columns that are left, and returns their number. It gives up past `most`. */
static int list_undominated(Worker *worker, Frame *frame, const Position *position, int most,
                            Column *columns) {
    Candidates list = list_finest_first(worker, frame, position);
    int kept = 0;
    for (int i = 0; i < list.count && kept <= most && !is_halted(worker); i++)
        if (is_alive(&list, &list.items[i])) {
            drop_dominated(worker, &list, position, list.items[i].column);
            kept++;
        }
    int count = 0;
    for (int column = 0; column < list.count; column++)
        if (is_alive(&list, &(Candidate){.column = column}))
            columns[count++] = column;
    return count;
}

ReplyTable *table_acquire_undominated(Worker *worker, Position *position) {
    const ReplyTable *old = position->table;
    const Tuning *tuning = &worker->search->tuning;
    Frame *frame = has_dominance(worker, position) && old->columns > tuning->thinned_guesses
                       ? frame_push(worker)
                       : NULL;
    if (!frame)
        return NULL;
    const int most = old->columns / tuning->thinning_gain;
    Column *columns = worker->scratch.class;
    const int count = list_undominated(worker, frame, position, most, columns);
    frame_pop(worker);
    ReplyTable *table = count <= most && count < old->columns
                            ? move_to_own_table(worker, position, columns, count)
                            : NULL;
    if (table)
        table->thinned = true;
    return table;
}
