#include "search/passes.h"

#include "position/allowed.h"

static size_t bytes_of(const ReplyTable *table, int rows) {
    return table_bytes(table->game->rules, rows, table->columns);
}

/* False if the search is halted. */
static bool store_if_it_fits(Worker *worker, ReplyTable *table) {
    if (bytes_of(table, table->rows) > worker->table_bytes_left || !table_reserve(table))
        return true;
    worker->table_bytes_left -= bytes_of(table, table->rows);
    for (int row = 0; row < table->rows && !is_halted(worker); row++) {
        table_fill_row(table, row);
        worker->effort += (long long)(table->width / ROW_ALIGNMENT);
    }
    return !is_halted(worker);
}

static ReplyTable *move_to_own_table(Worker *worker, Position *position, const Column *columns) {
    Position moved = *position;
    ReplyTable *table = position_cut_table(&moved, columns, position->table->columns);
    if (!table)
        worker_out_of_memory(worker);
    if (!table || !store_if_it_fits(worker, table)) {
        table_release(worker, table);
        return NULL;
    }
    *position = moved;
    return table;
}

ReplyTable *table_acquire(Worker *worker, Position *position) {
    const bool stays = position_allows_all(position) &&
                       (position->table->replies ||
                        bytes_of(position->table, position->count) > worker->table_bytes_left);
    return stays ? NULL : move_to_own_table(worker, position, NULL);
}

/* A counting sort. It leaves in `ends` how many guesses make each number of parts, or more. */
static void sort_by_parts(const uint8_t *parts, int count, Column *columns, int *ends) {
    for (int column = 0; column < count; column++)
        ends[parts[column] - 1]++;
    for (int number = MOST_COUNTED; number-- > 0;)
        ends[number] += ends[number + 1];
    for (int column = 0; column < count; column++)
        columns[ends[parts[column]]++] = column;
}

ReplyTable *table_acquire_by_parts(Worker *worker, Position *position) {
    const ReplyTable *old = position->table;
    if (!old->replies || bytes_of(old, position->count) > worker->table_bytes_left)
        return NULL;
    uint8_t *parts = (uint8_t *)worker->scratch.seen;
    for (Slice slice = {0}; next_slice(worker, position, 0, &slice);)
        old->kernel->count_parts(&slice, parts + slice.first);
    if (is_halted(worker))
        return NULL;
    for (int i = 0; i < position->count && old->game->goal == GOAL_HIT; i++)
        parts[member_column(position, i)]++;
    int ends[MOST_COUNTED + 1] = {0};
    sort_by_parts(parts, old->columns, worker->scratch.class, ends);
    ReplyTable *table = move_to_own_table(worker, position, worker->scratch.class);
    for (int number = 0; table && number <= MOST_COUNTED; number++)
        table->with_more_parts[number] = number < MOST_COUNTED ? ends[number + 1] : 0;
    if (table)
        table->by_parts = true;
    return table;
}

void table_release(Worker *worker, ReplyTable *table) {
    if (table && table->replies)
        worker->table_bytes_left += bytes_of(table, table->rows);
    table_free(table);
}

bool next_slice(Worker *worker, const Position *position, int few_parts, Slice *slice) {
    const ReplyTable *table = position->table;
    const size_t first = slice->first + slice->width;
    const size_t end = table->by_parts
                           ? padded_width(table->with_more_parts[min_int(few_parts, MOST_COUNTED)])
                           : table->width;
    if (first >= end || is_halted(worker))
        return false;
    const size_t most = table->replies ? (size_t)1 << worker->search->tuning.stored_slice_bits
                                       : worker->scratch.slice_bytes;
    const size_t vector_bytes = table_bytes(table->game->rules, position->count, ROW_ALIGNMENT);
    size_t vectors = (end - first) / ROW_ALIGNMENT;
    /* The first guesses tell how many of the others matter. */
    if (table->by_parts)
        vectors =
            min_size(vectors, 3 * first / ROW_ALIGNMENT + worker->search->tuning.first_vectors);
    if (1ULL * vectors * vector_bytes > most)
        vectors = max_size(most / vector_bytes, 1);
    *slice = table_slice(table, position->rows, position->count, first, vectors * ROW_ALIGNMENT,
                         worker->scratch.slice);
    worker->effort += (long long)vectors * position->count;
    return true;
}

static Scan merge_scans(Scan best, Scan scan) {
    const Reach reach = {(uint16_t)max_int(best.reach.branches, scan.reach.branches),
                         (uint16_t)max_int(best.reach.saving, scan.reach.saving)};
    best = scan.bound < best.bound ? scan : best;
    best.reach = reach;
    return best;
}

/* A guess with no more parts adds nothing to the scan. Under identify, unless each secret is alone,
 * one of the parts is no lone secret.
 */
static int parts_to_beat(Scan scan, Goal goal, int count) {
    const int score = (int)(scan_base(goal, count) - scan.bound);
    return max_int(0, min_int(scan.reach.branches, score + (goal == GOAL_IDENTIFY)));
}

Scan scan_slices(Worker *worker, const Position *position, Total enough) {
    const Goal goal = worker->search->objective.goal;
    const int count = position->count;
    Scan best = {.bound = scan_base(goal, count)};
    for (Slice slice = {0}; best.bound > enough &&
                            next_slice(worker, position, parts_to_beat(best, goal, count), &slice);)
        best = merge_scans(best, position->table->kernel->scan(&slice, enough));
    return best;
}
