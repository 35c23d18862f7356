/* What the library reads and writes, and what it tells about a game. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "hitblow.h"

static const hb_policy_options DEFAULTS = {0};
static const hb_game_options SMALL = {.game = "mastermind", .length = 3, .symbols = 4};
static hb_error error;
static char path[] = P_tmpdir "/hitblow-test-XXXXXX";

static hb_game *create(hb_game_options options) {
    hb_game *game = NULL;
    if (hb_game_create(&options, &game, &error))
        fail_msg("%s", error.message);
    return game;
}

static void write_file(const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void lists_come_from_files_with_their_notes(void **state) {
    (void)state;
    write_file("word,count\nbat,2\nhorse,1\ncat,9\nhat,4\n");
    hb_game_options options = {.secrets_file = path, .weights_file = path, .length = 3};
    hb_game *game = NULL;
    assert_int_equal(hb_game_create(&options, &game, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "--skip-unfit"));
    options.skip_unfit = true;
    game = create(options);
    assert_int_equal(hb_game_describe(game)->secrets, 3);
    assert_true(hb_game_describe(game)->weighted);
    assert_non_null(strstr(*hb_notes(game), "skipped 1 row"));
    hb_game_free(game);
    options.date_order = "dym";
    assert_int_equal(hb_game_create(&options, &game, &error), HB_ERROR);
}

static void decimal_weights_are_scaled(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){.secret_list = (const char *[]){"a", "b", NULL},
                                             .weights = (hb_weight[]){{"a", 0}, {"b", 0}, {0}},
                                             .decimal_weights = (const char *[]){"0.25", "1e-3"}});
    hb_position *start = NULL;
    assert_int_equal(hb_game_position(game, NULL, &start, &error), HB_OK);
    assert_int_equal(hb_position_weight(start), 251);
    assert_non_null(strstr(*hb_notes(game), "10^3"));
    hb_game_free(game);
    hb_free(start);
}

static void a_saved_policy_loads_again(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    hb_policy *policy = NULL;
    assert_int_equal(hb_policy_find(game, &DEFAULTS, &policy, &error), HB_OK);
    write_file("my notes\n");
    assert_int_equal(hb_policy_save(policy, path, false, &error), HB_ERROR);
    assert_int_equal(hb_policy_save(policy, path, true, &error), HB_OK);
    assert_int_equal(hb_policy_save(policy, path, false, &error), HB_OK);
    hb_policy_free(policy);

    assert_int_equal(hb_game_load_policy(game, path, &policy, &error), HB_OK);
    assert_int_equal(hb_policy_figures(policy).total, 206);
    hb_policy_free(policy);
    hb_game_free(game);

    assert_int_equal(hb_policy_load(path, &(hb_game_options){0}, &game, &policy, &error), HB_OK);
    assert_string_equal(hb_game_describe(game)->name, "mastermind-3x4");
    hb_game_free(game);
    assert_string_equal(hb_policy_figures(policy).strategy, "optimal-worst");
    assert_false(hb_policy_figures(policy).proven);
    assert_string_equal(hb_position_secret(hb_policy_end(policy, 63)), "333");
    assert_null(hb_policy_end(policy, 64));
    hb_policy_free(policy);

    const hb_game_options larger = {.symbols = 5};
    assert_int_equal(hb_policy_load(path, &larger, &game, &policy, &error), HB_NO);
    assert_null(game);
    assert_null(policy);
}

static void the_table_of_replies_is_by_secret_and_guess(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){.secret_list = (const char *[]){"aab", "bca", NULL},
                                             .guesses = "secrets",
                                             .replies = "places"});
    const hb_description *about = hb_game_describe(game);
    unsigned short replies[2];
    assert_int_equal(hb_game_replies(game, 1, replies, &error), HB_OK);
    assert_string_equal(about->replies[replies[0]], "yby");
    assert_int_equal(replies[1], about->reply_count - 1);
    assert_int_equal(hb_game_replies(game, 2, replies, &error), HB_ERROR);
    hb_game_free(game);
}

static void an_analysis_has_a_policy_for_each_strategy(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    hb_ranking *analysis = NULL;
    assert_int_equal(hb_game_analyze(game, &DEFAULTS, &analysis, &error), HB_OK);
    hb_game_free(game);
    assert_int_equal(analysis->policy_count, 7);
    assert_true(hb_policy_figures(analysis->policies[1]).proven);
    assert_int_equal(hb_policy_figures(analysis->policies[1]).total, 206);
    assert_string_equal(hb_policy_figures(analysis->policies[2]).strategy, "minimax");
    hb_free(analysis);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_come_from_files_with_their_notes),
        cmocka_unit_test(decimal_weights_are_scaled), cmocka_unit_test(a_saved_policy_loads_again),
        cmocka_unit_test(the_table_of_replies_is_by_secret_and_guess),
        cmocka_unit_test(an_analysis_has_a_policy_for_each_strategy)};
    close(mkstemp(path));
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failures;
}
