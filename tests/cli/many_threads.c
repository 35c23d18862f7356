/* Asks the library for more threads than a test allows, and prints the total or the error. */
#include <stdio.h>

#include "hitblow.h"

int main(void) {
    const hb_game_options rules = {.game = "mastermind", .length = 3, .symbols = 4};
    const hb_policy_options aim = {.strategy = "optimal-average", .threads = 32};
    hb_game *game = NULL;
    hb_policy *policy = NULL;
    hb_error error;
    if (hb_game_create(&rules, &game, &error) || hb_policy_find(game, &aim, &policy, &error))
        puts(error.message);
    else
        printf("%lld\n", hb_policy_figures(policy).total);
    hb_policy_free(policy);
    hb_game_free(game);
    return 0;
}
