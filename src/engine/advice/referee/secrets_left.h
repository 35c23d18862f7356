/* The secrets that a game in progress has left, in the order in which a person wants them: the
 * likeliest first, and otherwise sorted.
 *
 * This folder answers what takes no search. It needs only libc, since the companion solver links
 * it. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    Code *codes;
    int count;
    Total weight;
} SecretsLeft;

/* `left->codes` must have room for all secrets. `denied`, which may be NO_CODE, is left out. */
void secrets_left_find(const Game *game, const Step *steps, int count, Code denied,
                       SecretsLeft *left);

bool secrets_left_hold(const SecretsLeft *left, Code code);

/* The one that `secrets_left_find` would put first, or NO_CODE. */
Code likeliest_secret(const Game *game, const Step *steps, int count);

void sort_likeliest_first(const Game *game, Code *secrets, int count);

static inline Total secret_weight(const Game *game, Code secret) {
    return game->weights ? game->weights[game_find_secret(game, secret)] : 1;
}
