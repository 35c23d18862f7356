/* Every reply of a game: a row for each secret and a column for each guess, so that one load holds
 * a secret's replies to a whole vector of guesses. */
#pragma once

#include "base/stop.h"
#include "game/fingerprint.h"
#include "game/game.h"

typedef struct {
    uint8_t *replies;
    size_t width; /* columns, with the padding, which tells nothing */
    int rows;
    int reply_count;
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
    return table->replies[row * table->width + column];
}
