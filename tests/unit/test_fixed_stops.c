/* Each step of `--strategy fixed` that takes seconds in a large game gives up once it is stopped.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "engine/policy/build.h"
#include "engine/policy/fixed/pairs.h"

static void the_long_steps_heed_a_stop(void **state) {
    (void)state;
    Game *game = NULL;
    hb_error error;
    assert_int_equal(
        game_create(&(GameSpec){.preset = "mastermind", .length = 5, .symbols = 8}, &game, &error),
        HB_OK);
    ReplyTable *table = table_of_game(game, &PORTABLE_KERNEL, COLUMNS_BY_CODE);
    const Position start = position_at_start(table);
    const atomic_int interrupted = 1;
    const Stop stop = {.interrupts = &interrupted};

    Pairs pairs;
    assert_true(pairs_open(&pairs, &start));
    pairs_find(&pairs);
    assert_false(pairs_try_all(&pairs, &stop));
    pairs_clear(&pairs);

    Policy *policy = NULL;
    assert_int_equal(
        policy_of_list(&start, (Codes){game->guesses, 1}, "fixed", &stop, &policy, &error),
        HB_TIMEOUT);
    assert_null(policy);
    table_free(table);
    game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_long_steps_heed_a_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
