/* The one source of replies: a row for each of some secrets, and a column for each of some guesses.
 * A table either stores its replies, or scores them when they are asked for. A game has a table of
 * all its secrets and guesses, from which those of its positions are cut. */
#pragma once

#include "engine/game/fingerprint.h"
#include "engine/position/kernels/kernel.h"

typedef enum {
    COLUMNS_BY_CODE,    /* column and guess are the same */
    COLUMNS_FOR_SEARCH, /* so that a pass over them ends early */
} ColumnOrder;

enum { MOST_COUNTED = FEW_REPLIES + 1 };

typedef struct {
    const Game *game;
    const Kernel *kernel;
    int depth; /* the queries made before the position that it was cut for */

    /* Heavier secrets come first, so a position lists its own by falling weight. */
    int rows;
    SecretIndex *secret_of;
    Total *weights;      /* NULL if each secret counts once */
    Fingerprint *prints; /* of the codes */
    int *own_column;     /* the guess that is this secret, or NO_COLUMN */
    Row *every_row;      /* 0, 1, 2... */

    /* A cut of some columns keeps their order. */
    int columns;
    size_t width; /* with the padding, which tells nothing */
    GuessIndex *guess_of;
    Column *game_column; /* by guess: its column in the nearest table that has them all */
    uint8_t *symbols;    /* of the guesses: a row of `width` for each place */

    bool in_game_order; /* its columns are those of the game's table */
    /* It lacks dominated guesses, so a symmetry need not keep those that it has. */
    bool thinned;

    /* In a table whose columns are by their parts, most first: how many make more than so many
     * parts of its secrets, and so may of any subset. Under hit, a winning part counts twice. */
    bool by_parts;
    int with_more_parts[MOST_COUNTED + 1];

    /* NULL unless they are stored. Where a reply takes two bytes, a row of high ones follows each.
     */
    uint8_t *replies;
    size_t stride;
} ReplyTable;

/* These two store no replies. NULL if out of memory. */
ReplyTable *table_of_game(const Game *game, const Kernel *kernel, ColumnOrder order);
/* Some rows and columns of `whole`, which must outlive it. Both ascend, unless the columns are
 * all the game's in a new order; NULL is every column. */
ReplyTable *table_cut(const ReplyTable *whole, const Row *rows, int row_count,
                      const Column *columns, int column_count);
void table_free(ReplyTable *table);

/* What it takes to store the replies of so many secrets and guesses. */
size_t table_bytes(Rules rules, int rows, int columns);

/* Finds memory for the replies, or returns false. Then every block of rows is to be filled before
 * any is read, by any threads. */
bool table_reserve(ReplyTable *table);
void table_fill_block(ReplyTable *table, int block);

static inline int table_blocks(const ReplyTable *table) {
    return (table->rows + SCORED_TOGETHER - 1) / SCORED_TOGETHER;
}

/* NO_COLUMN if the table lacks that guess. */
int table_column_of(const ReplyTable *table, int guess);

static inline Code table_secret(const ReplyTable *table, int row) {
    return table->game->secrets[table->secret_of[row]];
}

static inline Code table_guess(const ReplyTable *table, int column) {
    return table->game->guesses[table->guess_of[column]];
}

/* The replies of some rows to `width` columns from `first`, both multiples of ROW_ALIGNMENT. Unless
 * they are stored they are scored into `buffer`, which is aligned and has `table_bytes` for them.
 */
Slice table_slice(const ReplyTable *table, const Row *rows, int count, size_t first, size_t width,
                  uint8_t *buffer);

static inline Reply reply_at(Replies replies, int index) {
    const uint8_t *low = replies.cells + replies.rows[index] * replies.stride;
    return (Reply)(replies.high ? *low | low[replies.high] << 8 : *low);
}

static inline Replies slice_replies(const Slice *slice, int column) {
    return (Replies){slice->replies + (column - slice->first), slice->rows, slice->stride,
                     slice->high};
}

Replies table_score_column(const ReplyTable *table, const Row *rows, int count, int column,
                           uint8_t *buffer);

/* Unless they are stored they are scored into `buffer`, which has two bytes for each. */
static inline Replies table_replies(const ReplyTable *table, const Row *rows, int count, int column,
                                    uint8_t *buffer) {
    if (!table->replies)
        return table_score_column(table, rows, count, column, buffer);
    return (Replies){table->replies + column, rows, table->stride, table->stride - table->width};
}
