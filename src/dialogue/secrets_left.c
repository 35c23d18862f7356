#include "dialogue/secrets_left.h"

#include <stdlib.h>

#include "engine/game/history.h"
#include "engine/policy/aim.h"

static Total weight_of(const Game *game, Code secret) {
    return game_weight(game, code_find(game->secrets, game->secret_count, secret));
}

static int compare_chances(const void *left, const void *right, void *game) {
    int order =
        total_compare(weight_of(game, *(const Code *)right), weight_of(game, *(const Code *)left));
    return order ? order : code_compare(left, right);
}

void sort_likeliest_first(const Game *game, Code *secrets, int count) {
    if (game->weights)
        qsort_r(secrets, count, sizeof *secrets, compare_chances, (void *)game);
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

static bool has_chances(const Screen *screen, const SecretsLeft *left) {
    return screen->game->weights && left->weight > 0;
}

static double percent(const Screen *screen, const SecretsLeft *left, int index) {
    return 100 * (double)weight_of(screen->game, left->codes[index]) / (double)left->weight;
}

void say_position(const Screen *screen, const Step *steps, int count, const SecretsLeft *left) {
    say_steps(screen, steps, count);
    if (!has_chances(screen, left)) {
        say(screen, PLAIN, "Still possible:\n");
        say_secrets(screen, 0, left->codes, left->count, MAX_CODES);
        return;
    }
    say(screen, PLAIN, "Still possible, the likeliest first:\n");
    for (int i = 0; i < left->count; i++) {
        say(screen, FAINT, "%7.2f%%  ", percent(screen, left, i));
        say_secret(screen, PLAIN, left->codes[i]);
        say(screen, PLAIN, "\n");
    }
}

void say_likeliest(const Screen *screen, const SecretsLeft *left) {
    if (!has_chances(screen, left))
        return;
    say(screen, PLAIN, "The likeliest is ");
    say_secret(screen, PLAIN, left->codes[0]);
    say(screen, PLAIN, ", at %.2f%%.\n", percent(screen, left, 0));
}
