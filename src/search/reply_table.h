/* Every reply of a game: a row for each secret and a column for each guess, so that one load holds
 * a secret's replies to a whole vector of guesses. */
#pragma once

#include "base/stop.h"
#include "game/fingerprint.h"
#include "game/game.h"

typedef struct {
    uint8_t *replies;
    size_t width;  /* columns, with the padding, which tells nothing */
    size_t stride; /* of the rows. Where replies take two bytes, a row of high ones follows each */
    int rows;
    int reply_count;
    /* Heavier secrets come first, so a position lists its own by falling weight. */
    uint16_t *secret_of; /* by row */
    uint16_t *row_of;    /* by secret */
    Total *weights;      /* by row */
    uint16_t *guess_of;  /* by column */
    uint16_t *column_of; /* by guess */
    int *own_column;     /* by row: the guess that is this secret, or -1 */
    Fingerprint *prints; /* by row */
} ReplyTable;

size_t reply_table_bytes(const Game *game);

/* HB_TIMEOUT once `stop` is due. The table is to be cleared whatever the status. */
hb_status reply_table_fill(ReplyTable *table, const Game *game, int threads, const Stop *stop,
                           hb_error *error);
void reply_table_clear(ReplyTable *table);

static inline Reply table_reply(const ReplyTable *table, int row, int column) {
    const uint8_t *low = table->replies + row * table->stride + column;
    return (Reply)(table->stride == table->width ? *low : *low | low[table->width] << 8);
}

/* Each of these replies is on a cache line of its own. A loop that does nothing else has many of
 * them on their way at once. */
static inline void table_column(const ReplyTable *table, const uint16_t *rows, int count,
                                int column, Reply *restrict replies) {
    const ReplyTable copy = *table;
    for (int i = 0; i < count; i++)
        replies[i] = table_reply(&copy, rows[i], column);
}
