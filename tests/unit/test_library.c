#include <dirent.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "engine/system/array.h"
#include "hitblow.h"

static hb_game *create(hb_game_options options) {
    hb_game *game = NULL;
    hb_error error = {{0}};
    if (hb_game_create(&options, &game, &error))
        fail_msg("%s", error.message);
    return game;
}

static hb_status find(const hb_game *game, hb_policy_options options, hb_policy **policy) {
    hb_error error = {{0}};
    hb_status status = hb_policy_find(game, &options, policy, &error);
    assert_int_equal(status == HB_OK, error.message[0] == '\0');
    return status;
}

/* Adds up the secrets below a position, trying impossible replies too. */
static void walk(const hb_position *position, int depth, hb_figures *figures) {
    assert_true(!hb_position_guess(position) != !hb_position_secret(position));
    if (hb_position_secret(position)) {
        figures->secrets++;
        figures->total += depth;
        figures->worst = depth > figures->worst ? depth : figures->worst;
    }
    for (int hits = -1; hits <= 7; hits++)
        for (int blows = -1; blows <= 7; blows++)
            if (hb_position_after(position, hits, blows))
                walk(hb_position_after(position, hits, blows), depth + 1, figures);
}

static void the_tree_has_the_figures(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){.game = "mastermind", .length = 3, .symbols = 4});
    hb_policy *policy = NULL;
    assert_int_equal(find(game, (hb_policy_options){.strategy = "optimal-average"}, &policy),
                     HB_OK);
    hb_game_free(game);
    hb_figures walked = {0};
    walk(hb_policy_start(policy), 0, &walked);
    hb_figures figures = hb_policy_figures(policy);
    assert_true(figures.proven);
    assert_int_equal(figures.total, 206);
    assert_int_equal(walked.total, figures.total);
    assert_int_equal(walked.worst, figures.worst);
    assert_int_equal(walked.secrets, 64);
    hb_policy_free(policy);
}

static void lists_choose_the_game(void **state) {
    (void)state;
    static const char *const WORDS[] = {"dog", "Cat", "cot", "cat", NULL};
    hb_game *game = create((hb_game_options){.secret_list = WORDS});
    hb_policy *policy = NULL;
    assert_int_equal(find(game, (hb_policy_options){.first = "cot"}, &policy), HB_OK);
    const hb_position *start = hb_policy_start(policy);
    assert_int_equal(hb_policy_figures(policy).secrets, 3);
    assert_string_equal(hb_position_guess(start), "cot");
    assert_string_equal(hb_position_secret(hb_position_after(start, 1, 0)), "dog");
    hb_policy_free(policy);
    hb_game_free(game);
}

static void bad_lists_are_refused(void **state) {
    (void)state;
    static const char *const LISTS[][3] = {
        {NULL}, {""}, {"12345678901234567"}, {"12", "123"}, {"1?"}};
    for (int i = 0; i < COUNT_OF(LISTS); i++) {
        hb_game *game = NULL;
        hb_error error;
        assert_int_equal(hb_game_create(&(hb_game_options){.secret_list = LISTS[i]}, &game, &error),
                         HB_ERROR);
        assert_null(game);
    }
}

static void failures_have_their_status_and_no_policy(void **state) {
    (void)state;
    static const struct {
        hb_policy_options options;
        hb_status status;
    } CASES[] = {{{.max_depth = 2}, HB_NO},
                 {{.strategy = "best"}, HB_ERROR},
                 {{.first = "0011"}, HB_ERROR},
                 {{.threads = -1}, HB_ERROR},
                 {{.memory = 1}, HB_ERROR}};
    hb_game *game = create((hb_game_options){0});
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        hb_policy *policy = NULL;
        assert_int_equal(find(game, CASES[i].options, &policy), CASES[i].status);
        assert_null(policy);
    }
    hb_game_free(game);
}

static void a_time_limit_proves_nothing(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){.game = "mastermind", .length = 5, .symbols = 6});
    hb_policy *policy = NULL;
    assert_int_equal(find(game, (hb_policy_options){.time_limit = 0.3}, &policy), HB_TIMEOUT);
    assert_true(!policy || !hb_policy_figures(policy).proven);
    hb_policy_free(policy);
    hb_game_free(game);
}

static hb_policy *solve(hb_game_options options, const char *strategy) {
    hb_game *game = create(options);
    hb_policy *policy = NULL;
    assert_int_equal(find(game, (hb_policy_options){.strategy = strategy}, &policy), HB_OK);
    hb_game_free(game);
    return policy;
}

static void codes_are_named_in_the_alphabet(void **state) {
    (void)state;
    hb_policy *knuth = solve((hb_game_options){.game = "mastermind", .alphabet = "1-6"}, "minimax");
    assert_string_equal(hb_position_guess(hb_policy_start(knuth)), "1122");
    assert_int_equal(hb_policy_figures(knuth).total, 5801);
    hb_policy_free(knuth);

    static const char *const PAIRS[] = {"blue-red", "red-blue", NULL};
    hb_policy *policy =
        solve((hb_game_options){.secret_list = PAIRS, .alphabet = "red,blue"}, NULL);
    const hb_position *start = hb_policy_start(policy);
    assert_string_equal(hb_position_guess(start), "red-blue");
    assert_string_equal(hb_position_secret(hb_position_after_reply(start, "0A2B")), "blue-red");
    assert_null(hb_position_after_reply(start, "nonsense"));
    hb_policy_free(policy);
}

static void leading_zeros_can_be_left_out(void **state) {
    (void)state;
    hb_policy *policy =
        solve((hb_game_options){.game = "bulls-cows", .no_leading_zero = true}, "first-possible");
    assert_int_equal(hb_policy_figures(policy).secrets, 4536);
    assert_string_equal(hb_position_guess(hb_policy_start(policy)), "1023");
    hb_policy_free(policy);
}

static void replies_follow_the_rule(void **state) {
    (void)state;
    static const char *const WORDS[] = {"act", "cat", "tea", NULL};
    hb_policy *places =
        solve((hb_game_options){.secret_list = WORDS, .replies = "places"}, "first-possible");
    const hb_position *start = hb_policy_start(places);
    assert_string_equal(hb_position_secret(hb_position_after_reply(start, "yby")), "tea");
    assert_null(hb_position_after(start, 0, 2));
    hb_policy_free(places);

    hb_policy *hits =
        solve((hb_game_options){.secret_list = WORDS, .replies = "hits"}, "first-possible");
    start = hb_policy_start(hits);
    assert_string_equal(hb_position_secret(hb_position_after_reply(start, "1H")), "cat");
    assert_ptr_equal(hb_position_after(start, 1, 0), hb_position_after_reply(start, "1H"));
    assert_null(hb_position_after(start, 1, 2));
    hb_policy_free(hits);
}

static const char *const DIGITS[] = {"1", "2", "3", NULL};

static void weights_give_totals_past_32_bits(void **state) {
    (void)state;
    const long long unit = 1LL << 40;
    const hb_weight weights[] = {{"1", unit},     {"2", 2 * unit}, {"3", 3 * unit},
                                 {"2", 2 * unit}, {"7", unit},     {0}};
    hb_policy *policy =
        solve((hb_game_options){.secret_list = DIGITS, .goal = "hit", .weights = weights},
              "optimal-average");
    assert_int_equal(hb_policy_figures(policy).weight, 8 * unit);
    assert_int_equal(hb_policy_figures(policy).total, (4 + 2 * 3 + 3) * unit);
    assert_string_equal(hb_position_guess(hb_policy_start(policy)), "2");
    hb_policy_free(policy);
}

static void only_a_full_search_proves_its_bound(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){.game = "mastermind"});
    const hb_policy_options average = {.strategy = "optimal-average"};
    hb_policy *policy = NULL;
    assert_int_equal(find(game, average, &policy), HB_OK);
    assert_int_equal(hb_policy_figures(policy).lower_bound, 5625);
    hb_policy_free(policy);

    assert_int_equal(find(game, (hb_policy_options){"optimal-average", .width = 1}, &policy),
                     HB_OK);
    assert_false(hb_policy_figures(policy).proven);
    assert_true(hb_policy_figures(policy).total > 5625);
    assert_true(hb_policy_figures(policy).lower_bound < 5625);
    hb_policy_free(policy);

    const hb_policy_options knuth = {.strategy = "minimax"};
    assert_int_equal(find(game, knuth, &policy), HB_OK);
    assert_int_equal(hb_policy_figures(policy).lower_bound, -1);
    hb_policy_free(policy);
    assert_int_equal(find(game, (hb_policy_options){"minimax", .width = 1}, &policy), HB_ERROR);
    assert_int_equal(find(game, (hb_policy_options){.width = -1}, &policy), HB_ERROR);
    hb_game_free(game);
}

static void a_checkpoint_belongs_to_its_game(void **state) {
    (void)state;
    char folder[] = P_tmpdir "/hitblow-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    for (int length = 2; length <= 3; length++) {
        hb_game *game = create((hb_game_options){.game = "mastermind", .length = length});
        hb_policy *policy = NULL;
        assert_int_equal(find(game, (hb_policy_options){.checkpoint = folder}, &policy),
                         length == 2 ? HB_OK : HB_ERROR);
        hb_policy_free(policy);
        hb_game_free(game);
    }
    DIR *files = opendir(folder);
    assert_non_null(files);
    for (const struct dirent *file = readdir(files); file; file = readdir(files))
        unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    assert_int_equal(rmdir(folder), 0);
}

static void bad_weights_are_named(void **state) {
    (void)state;
    static const struct {
        hb_weight weights[4];
        const char *cause;
    } CASES[] = {{{{"1", 1}, {"3", 1}}, "no row for the secret 2"},
                 {{{"1", 1}, {"2", -1}, {"3", 1}}, "2 is negative"},
                 {{{"1", 1}, {"1", LLONG_MAX}}, "2^48"},
                 {{{"1", 0}, {"2", 0}, {"3", 0}}, "sum to 0"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const hb_game_options options = {.secret_list = DIGITS, .weights = CASES[i].weights};
        hb_game *game = NULL;
        hb_error error;
        assert_int_equal(hb_game_create(&options, &game, &error), HB_ERROR);
        assert_null(game);
        if (!strstr(error.message, CASES[i].cause))
            fail_msg("%s", error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_has_the_figures),
        cmocka_unit_test(lists_choose_the_game),
        cmocka_unit_test(bad_lists_are_refused),
        cmocka_unit_test(failures_have_their_status_and_no_policy),
        cmocka_unit_test(a_time_limit_proves_nothing),
        cmocka_unit_test(codes_are_named_in_the_alphabet),
        cmocka_unit_test(leading_zeros_can_be_left_out),
        cmocka_unit_test(replies_follow_the_rule),
        cmocka_unit_test(weights_give_totals_past_32_bits),
        cmocka_unit_test(only_a_full_search_proves_its_bound),
        cmocka_unit_test(a_checkpoint_belongs_to_its_game),
        cmocka_unit_test(bad_weights_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
