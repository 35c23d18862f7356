/* How a worker reads a position's replies: to one guess, or to all that are allowed in one pass. */
#pragma once

#include "engine/search/state.h"

/* They last until the next call, or the next split. */
static inline Replies worker_replies(const Worker *worker, const Position *position, int column) {
    return position_replies(position, column, (uint8_t *)worker->scratch.placings);
}

/* Readies a position for passes, by moving it to a table of its own if its present one has guesses
 * that it does not allow, or stores no replies. Its columns may change. Give the result, which may
 * be NULL, to `table_release` when the position and its parts are done with. */
ReplyTable *table_acquire(Worker *worker, Position *position);
void table_release(Worker *worker, ReplyTable *table);

/* As `position_cut_table`, with the replies stored if they fit. NULL if the search is halted. */
ReplyTable *move_to_own_table(Worker *worker, Position *position, const Column *columns, int count);

/* Moves a position of a game that bars no guess, and has few replies, to a table whose columns are
 * by their parts. The result is for `table_release`; for NULL the position stays where it is. */
ReplyTable *table_acquire_by_parts(Worker *worker, Position *position);

/* Moves a position to a table that another worker cut for it, if that fits this one's memory. Each
 * is charged for the whole, since any may be the last to use it. */
bool table_borrow(Worker *worker, Position *position, const ReplyTable *table);
/* As `table_release`, but does not free it. */
void table_give_back(Worker *worker, const ReplyTable *table);

/* Both are multiples of ROW_ALIGNMENT, and the end may lie past a table's. */
typedef struct {
    size_t first, end;
} Columns;
#define ALL_COLUMNS ((Columns){0, SIZE_MAX / 2 + 1})

/* A pass goes through the guesses in slices, which are charged to the worker:
 *
 *     for (Slice slice = {0}; next_slice(worker, position, 0, &slice);)
 *
 * It may leave out guesses that make no more than `few_parts`. It ends early, and its result then
 * means nothing, if the search is halted. */
bool next_slice_before(Worker *worker, const Position *position, int few_parts, size_t end,
                       Slice *slice);

static inline bool next_slice(Worker *worker, const Position *position, int few_parts,
                              Slice *slice) {
    return next_slice_before(worker, position, few_parts, ALL_COLUMNS.end, slice);
}

/* A kernel's scan of the slices. It goes on from where it stopped, and may leave the guesses that
 * make no more than `few_parts` for later. Returns the best so far. */
Scan scan_further(Worker *worker, const Position *position, Total enough, int few_parts,
                  Scanning *scanning);

/* In a table by parts: the most parts that any guess after the first `columns` makes. */
int parts_past(const ReplyTable *table, int columns);
