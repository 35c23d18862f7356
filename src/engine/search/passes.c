#include "engine/search/passes.h"

#include <stddef.h>
#include <string.h>

#include "engine/position/allowed.h"
#include "engine/system/batch.h"

static size_t bytes_of(const ReplyTable *table, int rows) {
    return table_bytes(table->game->rules, rows, table->columns);
}

/* False if the search is halted. */
static bool store_if_it_fits(Worker *worker, ReplyTable *table) {
    if (bytes_of(table, table->rows) > worker->table_bytes_left || !table_reserve(table))
        return true;
    worker->table_bytes_left -= bytes_of(table, table->rows);
    for (int block = 0; block < table_blocks(table) && !is_halted(worker); block++) {
        table_fill_block(table, block);
        worker->effort += SCORED_TOGETHER * (long long)(table->width / ROW_ALIGNMENT);
    }
    return !is_halted(worker);
}

ReplyTable *move_to_own_table(Worker *worker, Position *position, const Column *columns,
                              int count) {
    Position moved = *position;
    ReplyTable *table = position_cut_table(&moved, columns, count);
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
    return stays ? NULL : move_to_own_table(worker, position, NULL, 0);
}

typedef int StretchCounters[BATCH][MOST_COUNTED + 1];

/* Counts the next guess of each stretch, and gives what its counter stood at. */
static inline void count_across(const uint8_t *parts, ptrdiff_t length, StretchCounters counters,
                                int before[BATCH]) {
    for (int at = 0; at < BATCH; at++)
        before[at] = parts[at * length];
    end_loads();
    for (int at = 0; at < BATCH; at++)
        before[at] = counters[at][before[at]]++;
}

/* A counting sort, which also notes how many guesses make more than each number of parts. Equal
 * numbers in a row would wait for each other's counter, so it goes through several stretches at
 * once. `parts` is padded with zeros, whose columns come last. */
static void sort_by_parts(const uint8_t *parts, int count, Column *columns, int *with_more) {
    const int length = count / BATCH;
    StretchCounters next = {0};
    int places[BATCH];
    for (int step = 0; step < length; step++)
        count_across(parts + step, length, next, places);
    for (int number = MOST_COUNTED, start = 0; number >= 0; number--) {
        with_more[number] = start;
        for (int at = 0; at < BATCH; at++) {
            start += next[at][number];
            next[at][number] = start - next[at][number];
        }
    }
    for (int step = 0; step < length; step++) {
        count_across(parts + step, length, next, places);
        end_loads();
        for (int at = 0; at < BATCH; at++)
            columns[places[at]] = at * length + step;
    }
}

ReplyTable *table_acquire_by_parts(Worker *worker, Position *position) {
    const ReplyTable *old = position->table;
    /* The positions below gain more from the memory. */
    if (!old->replies || bytes_of(old, position->count) > worker->table_bytes_left / 2)
        return NULL;
    uint8_t *parts = (uint8_t *)worker->scratch.seen;
    for (Slice slice = {0}; next_slice(worker, position, 0, &slice);)
        old->kernel->count_parts(&slice, parts + slice.first);
    if (is_halted(worker))
        return NULL;
    for (int i = 0; i < position->count && old->game->goal == GOAL_HIT; i++)
        parts[member_column(position, i)]++;
    memset(parts + old->columns, 0, old->width - old->columns);
    int with_more[MOST_COUNTED + 1];
    sort_by_parts(parts, (int)old->width, worker->scratch.class, with_more);
    ReplyTable *table = move_to_own_table(worker, position, worker->scratch.class, old->columns);
    if (table) {
        table->by_parts = true;
        memcpy(table->with_more_parts, with_more, sizeof with_more);
    }
    return table;
}

bool table_borrow(Worker *worker, Position *position, const ReplyTable *table) {
    if (!table->replies || bytes_of(table, table->rows) > worker->table_bytes_left)
        return false;
    worker->table_bytes_left -= bytes_of(table, table->rows);
    position->table = table;
    position->rows = table->every_row;
    return true;
}

void table_give_back(Worker *worker, const ReplyTable *table) {
    if (table && table->replies)
        worker->table_bytes_left += bytes_of(table, table->rows);
}

void table_release(Worker *worker, ReplyTable *table) {
    table_give_back(worker, table);
    table_free(table);
}

bool next_slice_before(Worker *worker, const Position *position, int few_parts, size_t end,
                       Slice *slice) {
    const ReplyTable *table = position->table;
    const size_t first = slice->first + slice->width;
    end = min_size(end, table->by_parts
                            ? padded_width(table->with_more_parts[min_int(few_parts, MOST_COUNTED)])
                            : table->width);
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

/* A guess with no more parts adds nothing to the scan. Under identify, unless each secret is alone,
 * one of the parts is no lone secret. */
static int parts_to_beat(Scan scan, Goal goal, int count) {
    const int score = (int)(scan_base(goal, count) - scan.bound) + (goal == GOAL_IDENTIFY);
    return min_int(scan.reach.branches, score);
}

Scan scan_further(Worker *worker, const Position *position, Total enough, int few_parts,
                  Scanning *scanning) {
    const Goal goal = worker->objective.goal;
    const int count = position->count;
    Scan best = scanning->end ? scanning->best : (Scan){.bound = scan_base(goal, count)};
    Slice slice = {.first = scanning->end};
    while (
        best.bound > enough &&
        next_slice(worker, position, max_int(few_parts, parts_to_beat(best, goal, count)), &slice))
        best = position->table->kernel->scan(&slice, best, enough);
    *scanning = (Scanning){best, slice.first + slice.width,
                           best.bound <= enough || few_parts <= parts_to_beat(best, goal, count)};
    return best;
}

int parts_past(const ReplyTable *table, int columns) {
    int parts = 0;
    while (table->with_more_parts[parts] > columns)
        parts++;
    return parts;
}
