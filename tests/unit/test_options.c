/* The table of options. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "library/options.h"
#include "library/result.h"

static hb_status set(hb_options *options, unsigned purposes, const char *name, const char *text) {
    hb_error error;
    return options_set(options, option_find(purposes, name), text, &error);
}

static void no_command_has_two_options_of_one_name(void **state) {
    (void)state;
    for (unsigned purpose = FOR_ANALYZE; purpose <= FOR_REVIEW; purpose *= 2) {
        const unsigned all = purpose | FOR_SEARCH | FOR_GAME;
        for (const OptionForm *option = OPTIONS; option->name; option++)
            assert_true(!(option->purposes & all) || option_find(all, option->name) == option);
    }
}

/* As from a row of a table, under headings with underscores. */
static void values_reach_their_members(void **state) {
    (void)state;
    hb_options *options = options_create();
    char cell[] = "0123";
    assert_int_equal(set(options, FOR_POLICY, "then", cell), HB_OK);
    cell[0] = '9';
    assert_int_equal(set(options, FOR_POLICY, "then", cell), HB_OK);
    assert_int_equal(set(options, FOR_ANALYZE, "first", "4567"), HB_OK);
    assert_int_equal(set(options, FOR_POLICY, "max_depth", "5"), HB_OK);
    assert_int_equal(set(options, FOR_SEARCH, "memory", "1.5K"), HB_OK);
    assert_int_equal(set(options, FOR_GAME, "hard", "Yes"), HB_OK);
    assert_int_equal(set(options, FOR_GAME, "consistent", "no"), HB_OK);
    assert_string_equal(options->search.then[0], "0123");
    assert_string_equal(options->search.then[1], "9123");
    assert_null(options->search.then[2]);
    assert_string_equal(options->search.guess[0], "4567");
    assert_int_equal(options->search.max_depth, 5);
    assert_int_equal(options->search.memory, 1536);
    assert_true(options->game.hard && !options->game.consistent);
    result_free(options);
}

static void bad_values_are_refused(void **state) {
    (void)state;
    hb_options *options = options_create();
    assert_null(option_find(FOR_RANK, "max_depth"));
    assert_null(option_find(FOR_POLICY, "max"));
    assert_int_equal(set(options, FOR_POLICY, "width", "0"), HB_ERROR);
    assert_int_equal(set(options, FOR_POLICY, "then", NULL), HB_ERROR);
    assert_int_equal(set(options, FOR_RANK, "strategy", "entropy"), HB_ERROR);
    assert_int_equal(set(options, FOR_GAME, "hard", "maybe"), HB_ERROR);
    assert_int_equal(set(options, FOR_GAME, "secrets", ""), HB_ERROR);
    result_free(options);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_command_has_two_options_of_one_name),
                                       cmocka_unit_test(values_reach_their_members),
                                       cmocka_unit_test(bad_values_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
