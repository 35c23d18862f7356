#include "engine/advice/draw.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Hashed, so that neighbouring seeds give unrelated secrets. */
Code secret_draw(const Game *game, unsigned seed) {
    Total ticket = (Total)(XXH64("", 0, seed) % (uint64_t)game_total_weight(game));
    int index = 0;
    while (ticket >= game_weight(game, index))
        ticket -= game_weight(game, index++);
    return game->secrets[index];
}
