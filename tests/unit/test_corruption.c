/* A policy file with any one cell changed must not pass. These policies waste no query, so every
 * guess is either shared with another secret or the winning one, and every change is a fault. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/policy/verify.h"
#include "files/tables/read/table_read.h"
#include "files/tables/table_write.h"
#include "support/heuristics.h"
#include "support/scratch.h"

enum { SECRET_COLUMN = 4, DEPTH_COLUMN = 5 };

typedef struct {
    Game *game;
    char *text;
    int trials;
} Subject;

static bool passes(const Game *game, const char *text) {
    Table table;
    hb_error error;
    bool passed = !table_read(scratch_text(text), POLICY_TABLE, 0, &table, NULL, &error) &&
                  !policy_verify(game, table.policy, NULL, &error);
    table_clear(&table);
    return passed;
}

static void try_value(Subject *subject, const char *cell, const char *value) {
    size_t size = strcspn(cell, ",\n");
    size_t quotes = *cell == '"';
    if (strlen(value) == size - 2 * quotes && strncmp(cell + quotes, value, strlen(value)) == 0)
        return;
    char *changed = NULL;
    assert_true(asprintf(&changed, "%.*s%s%s", (int)(cell - subject->text), subject->text, value,
                         cell + size) > 0);
    if (passes(subject->game, changed))
        fail_msg("'%s' in place of '%.*s' passed:\n%s", value, (int)size, cell, changed);
    free(changed);
    subject->trials++;
}

/* Every string of the game's symbols and one more, whether it may be guessed or not. */
static void try_codes(Subject *subject, const char *cell, Code prefix, int place) {
    if (place == subject->game->rules.length)
        try_value(subject, cell, code_text(prefix, place).text);
    else
        for (int symbol = 0; symbol <= subject->game->symbols; symbol++)
            try_codes(subject, cell, prefix | code_with(symbol, place), place + 1);
}

static void try_cell(Subject *subject, const char *cell, int column) {
    try_value(subject, cell, "");
    if (column == DEPTH_COLUMN)
        for (char depth[] = "0"; *depth <= '9'; ++*depth)
            try_value(subject, cell, depth);
    else if (column % 2)
        for (Reply reply = 0; reply <= reply_make(subject->game->rules.length + 1, 0); reply++)
            try_value(subject, cell, reply_text(reply, subject->game->rules).text);
    else
        try_codes(subject, cell, 0, 0);
}

static char *policy_text(const Game *game) {
    Policy *policy = NULL;
    hb_error error;
    assert_int_equal(play_heuristic(game, MINIMAX, NO_CODE, 1, &(Stop){0}, &policy, &error), 0);
    char *text = NULL;
    size_t size = 0;
    Output output = {.stream = open_memstream(&text, &size), .name = "memory"};
    assert_int_equal(write_policy(&output, policy, &error), HB_OK);
    fclose(output.stream);
    policy_free(policy);
    return text;
}

static void corrupt_every_cell(GameSpec spec) {
    Subject subject = {0};
    hb_error error;
    assert_int_equal(game_create(&spec, &subject.game, &error), HB_OK);
    subject.text = policy_text(subject.game);
    assert_true(passes(subject.game, subject.text));
    int column = 0;
    for (const char *cell = strchr(subject.text, '\n') + 1; *cell; cell++) {
        if (column >= SECRET_COLUMN)
            try_cell(&subject, cell, column);
        cell += strcspn(cell, ",\n");
        column = *cell == ',' ? column + 1 : 0;
    }
    assert_true(subject.trials > 50 * subject.game->secret_count);
    free(subject.text);
    game_free(subject.game);
}

static void catches_all_under_hit(void **state) {
    (void)state;
    corrupt_every_cell((GameSpec){.preset = "mastermind", .length = 2, .symbols = 4});
}

static void catches_all_under_identify(void **state) {
    (void)state;
    corrupt_every_cell(
        (GameSpec){.preset = "bulls-cows", .length = 3, .symbols = 4, .goal = "identify"});
}

static void catches_all_with_possible_guesses(void **state) {
    (void)state;
    corrupt_every_cell(
        (GameSpec){.preset = "mastermind", .length = 3, .symbols = 2, .pool = "possible"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catches_all_under_hit),
        cmocka_unit_test(catches_all_under_identify),
        cmocka_unit_test(catches_all_with_possible_guesses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
