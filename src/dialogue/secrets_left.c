#include "dialogue/secrets_left.h"

static bool has_chances(const Screen *screen, const SecretsLeft *left) {
    return screen->game->weights && left->weight > 0;
}

static double percent(const Screen *screen, const SecretsLeft *left, int index) {
    return 100 * (double)secret_weight(screen->game, left->codes[index]) / (double)left->weight;
}

void say_position(const Screen *screen, const Step *steps, int count, const SecretsLeft *left) {
    say_steps(screen, steps, count);
    if (!has_chances(screen, left)) {
        say(screen, PLAIN, "Still possible:\n");
        say_secrets(screen, left->codes, left->count);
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
