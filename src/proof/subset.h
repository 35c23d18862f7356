/* The game as a certificate sees it: sets of secrets, heaviest first, each known by its history. */
#pragma once

#include "base/stop.h"
#include "game/game.h"

typedef struct {
    Total weight;
    uint64_t key;
    int index; /* in the game */
} Secret;

typedef struct {
    const Game *game;
    Secret *secrets; /* heaviest first */
    /* A row of `width` replies for each secret, a byte in each table. `high` is NULL where one byte
     * holds any reply. */
    uint8_t *low;
    uint8_t *high;
    size_t width;
    int finished;       /* the reply that leaves no part, or -1 */
    const char *kernel; /* the search's, whose instruction set the screen uses too */
} Board;

/* A multiple of the guesses that `screen_guesses` takes at once. */
enum { BOARD_LANES = 128 };

size_t board_bytes(const Game *game);

/* It is to be cleared whatever the status. HB_TIMEOUT once `stop` is due. */
hb_status board_create(const Game *game, int threads, const Stop *stop, Board *board,
                       hb_error *error);
void board_clear(Board *board);

static inline int board_reply(const Board *board, int secret, int guess) {
    const size_t cell = secret * board->width + guess;
    return board->low[cell] | (board->high ? board->high[cell] << 8 : 0);
}

typedef struct Subset {
    const struct Subset *whole; /* what `guess` cut it from; NULL for all the secrets */
    int guess;
    int branches;      /* no guess leaves more parts of it */
    uint16_t *members; /* ascending */
    int size;
    uint64_t key; /* the sum of the members' keys */
} Subset;

/* `members` needs room for every secret. */
Subset subset_of_all(const Board *board, uint16_t *members);

/* The part of `whole` that answers `guess` with `reply`. `members` needs room for one more. */
Subset subset_part(const Board *board, const Subset *whole, int guess, int reply,
                   uint16_t *members);

Total subset_weight(const Board *board, const Subset *set);
