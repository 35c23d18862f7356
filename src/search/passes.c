#include "search/passes.h"

#include "position/allowed.h"

static size_t bytes_of(const ReplyTable *table, int rows) {
    return table_bytes(table->game->rules, rows, table->columns);
}

ReplyTable *table_acquire(Worker *worker, Position *position) {
    if (position_allows_all(position) &&
        (position->table->replies ||
         bytes_of(position->table, position->count) > worker->table_bytes_left))
        return NULL;
    Position moved = *position;
    ReplyTable *table = position_cut_table(&moved, NULL, 0);
    if (!table) {
        worker_out_of_memory(worker);
        return NULL;
    }
    if (bytes_of(table, table->rows) <= worker->table_bytes_left && table_reserve(table))
        worker->table_bytes_left -= bytes_of(table, table->rows);
    for (int row = 0; table->replies && row < table->rows; row++) {
        if (is_halted(worker)) {
            table_release(worker, table);
            return NULL;
        }
        table_fill_row(table, row);
        worker->effort += (long long)(table->width / ROW_ALIGNMENT);
    }
    *position = moved;
    return table;
}

void table_release(Worker *worker, ReplyTable *table) {
    if (table && table->replies)
        worker->table_bytes_left += bytes_of(table, table->rows);
    table_free(table);
}

bool next_slice(Worker *worker, const Position *position, Slice *slice) {
    const ReplyTable *table = position->table;
    const size_t first = slice->first + slice->width;
    if (first == table->width || is_halted(worker))
        return false;
    const size_t most = table->replies ? (size_t)1 << worker->search->tuning.stored_slice_bits
                                       : worker->scratch.slice_bytes;
    const size_t vector_bytes = table_bytes(table->game->rules, position->count, ROW_ALIGNMENT);
    size_t vectors = (table->width - first) / ROW_ALIGNMENT;
    if (1ULL * vectors * vector_bytes > most)
        vectors = max_size(most / vector_bytes, 1);
    *slice = table_slice(table, position->rows, position->count, first, vectors * ROW_ALIGNMENT,
                         worker->scratch.slice);
    worker->effort += (long long)vectors * position->count;
    return true;
}

Scan scan_slices(Worker *worker, const Position *position, Total enough) {
    Scan best = {.bound = scan_base(worker->search->objective.goal, position->count)};
    for (Slice slice = {0}; best.bound > enough && next_slice(worker, position, &slice);) {
        const Scan scan = position->table->kernel->scan(&slice, enough);
        const Reach reach = {(uint16_t)max_int(best.reach.branches, scan.reach.branches),
                             (uint16_t)max_int(best.reach.saving, scan.reach.saving)};
        best = scan.bound < best.bound ? scan : best;
        best.reach = reach;
    }
    return best;
}
