#include "engine/advice/referee/secrets_left.h"

#include <stdlib.h>

#include "engine/game/history.h"
#include "engine/policy/aim.h"

static int compare_chances(const Game *game, const Code *left, const Code *right) {
    const int order = total_compare(secret_weight(game, *right), secret_weight(game, *left));
    return order ? order : code_compare(left, right);
}

/* WebAssembly's libc has no qsort_r to pass it. */
static _Thread_local const Game *game_being_sorted;

static int by_chance(const void *left, const void *right) {
    return compare_chances(game_being_sorted, left, right);
}

void sort_likeliest_first(const Game *game, Code *secrets, int count) {
    game_being_sorted = game;
    if (game->weights)
        qsort(secrets, count, sizeof *secrets, by_chance);
    game_being_sorted = NULL;
}

Code likeliest_secret(const Game *game, const Step *steps, int count) {
    Code best = NO_CODE;
    for (const Code *secret = game->secrets; secret < game->secrets + game->secret_count; secret++)
        if ((best == NO_CODE || compare_chances(game, secret, &best) < 0) &&
            history_fits(steps, count, *secret, game->rules))
            best = *secret;
    return best;
}

void secrets_left_find(const Game *game, const Step *steps, int count, Code denied,
                       SecretsLeft *left) {
    *left = (SecretsLeft){.codes = left->codes};
    for (int i = 0; i < game->secret_count; i++) {
        if (game->secrets[i] == denied ||
            !history_fits(steps, count, game->secrets[i], game->rules))
            continue;
        left->codes[left->count++] = game->secrets[i];
        left->weight += game_weight(game, i);
    }
    sort_likeliest_first(game, left->codes, left->count);
}

bool secrets_left_hold(const SecretsLeft *left, Code code) {
    for (int i = 0; i < left->count; i++)
        if (left->codes[i] == code)
            return true;
    return false;
}
