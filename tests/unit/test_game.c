#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/game/game.h"
#include "engine/system/array.h"
#include "support/lists.h"

static Game *create(GameSpec spec) {
    Game *game = NULL;
    hb_error error = {{0}};
    if (game_create(&spec, &game, &error))
        fail_msg("%s", error.message);
    return game;
}

static void assert_refused(GameSpec spec, const char *cause) {
    Game *game = NULL;
    hb_error error;
    assert_int_equal(game_create(&spec, &game, &error), HB_ERROR);
    if (!strstr(error.message, cause))
        fail_msg("'%s' lacks '%s'", error.message, cause);
}

static void assert_sorted(const Code *codes, int count) {
    for (int i = 1; i < count; i++)
        assert_true(codes[i - 1] < codes[i]);
}

static void presets_have_their_sizes_and_names(void **state) {
    (void)state;
    static const struct {
        GameSpec spec;
        GameName name;
        int secrets;
        int guesses;
        const char *last;
    } CASES[] = {
        {{0}, {"birthday", "distinct", GOAL_IDENTIFY, {0}}, 130, 5040, "1230"},
        {{.day_first = true},
         {"birthday-day-first", "distinct", GOAL_IDENTIFY, {0}},
         130,
         5040,
         "3108"},
        {{.preset = "dates"}, {"dates", "all", GOAL_IDENTIFY, {0}}, 366, 10000, "1231"},
        {{.preset = "dates", .day_first = true, .goal = "hit", .pool = "possible"},
         {"dates-day-first", "possible", GOAL_HIT, {0}},
         366,
         366,
         "3112"},
        {{.preset = "bulls-cows"},
         {"bulls-cows-4x10", "distinct", GOAL_HIT, {0}},
         5040,
         5040,
         "9876"},
        {{.preset = "mastermind"}, {"mastermind-4x6", "all", GOAL_HIT, {0}}, 1296, 1296, "5555"},
        {{.preset = "mastermind", .symbols = 16, .goal = "identify"},
         {"mastermind-4x16", "all", GOAL_IDENTIFY, {0}},
         65536,
         65536,
         "ffff"},
        {{.preset = "bulls-cows", .length = 2, .symbols = 36, .pool = "all"},
         {"bulls-cows-2x36", "all", GOAL_HIT, {0}},
         1260,
         1296,
         "zy"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Game *game = create(CASES[i].spec);
        assert_true(game_name_equal(&game->name, &CASES[i].name));
        assert_int_equal(game->secret_count, CASES[i].secrets);
        assert_int_equal(game->guess_count, CASES[i].guesses);
        assert_string_equal(
            code_text(game->secrets[game->secret_count - 1], game->rules.length).text,
            CASES[i].last);
        assert_sorted(game->secrets, game->secret_count);
        assert_sorted(game->guesses, game->guess_count);

        GameSpec recovered;
        assert_true(game_spec_from_name(&game->name, &recovered));
        Game *again = create(recovered);
        assert_true(game_name_equal(&again->name, &game->name));
        game_free(again);
        game_free(game);
    }
}

static void other_names_give_no_preset(void **state) {
    (void)state;
    GameSpec spec;
    assert_true(game_spec_from_name(&(GameName){"custom-12ab", "custom-3", GOAL_HIT, {0}}, &spec));
    assert_null(spec.preset);
    assert_null(spec.pool);
    static const GameName UNKNOWN[] = {
        {"chess", "all", GOAL_HIT, {0}},          {"birthday", "some", GOAL_HIT, {0}},
        {"birthdays", "all", GOAL_HIT, {0}},      {"mastermind", "all", GOAL_HIT, {0}},
        {"mastermind-4x0", "all", GOAL_HIT, {0}}, {"mastermind-4x6x", "all", GOAL_HIT, {0}},
        {"dates-4x10", "all", GOAL_HIT, {0}},     {"mastermind-day-first", "all", GOAL_HIT, {0}},
    };
    for (int i = 0; i < COUNT_OF(UNKNOWN); i++)
        assert_false(game_spec_from_name(&UNKNOWN[i], &spec));
}

static void lists_imply_their_guesses(void **state) {
    (void)state;
    static const struct {
        const char *codes;
        const char *pool;
        int guesses;
        int symbols;
    } CASES[] = {
        {"012 345", "distinct", 720, 10},       {"011 345", "all", 1000, 10},
        {"01234 56789", "distinct", 30240, 10}, {"01134 56789", "secrets", 2, 10},
        {"012345 456789", "secrets", 2, 10},    {"at to", "secrets", 2, 36},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        CodeList list = list_of(CASES[i].codes);
        Game *game = create((GameSpec){.secret_list = &list});
        assert_string_equal(game->name.guesses, CASES[i].pool);
        assert_int_equal(game->guess_count, CASES[i].guesses);
        assert_int_equal(game->symbols, CASES[i].symbols);
        assert_int_equal(game->goal, GOAL_IDENTIFY);
        game_free(game);
        free(list.codes);
    }
}

static void a_list_is_named_by_the_hash_of_its_lines(void **state) {
    (void)state;
    CodeList list = list_of("0123 4567");
    Game *game = create((GameSpec){.secret_list = &list, .guess_list = &list});
    /* printf '0123\n4567\n' | xxh64sum */
    assert_string_equal(game->name.secrets, "custom-ea640fe3211089d9");
    assert_string_equal(game->name.guesses, game->name.secrets);
    game_free(game);
    free(list.codes);
}

static void limits_and_contradictions_are_refused(void **state) {
    (void)state;
    CodeList list = list_of("012 349");
    assert_refused((GameSpec){.preset = "chess"}, "unknown game 'chess'");
    assert_refused((GameSpec){.pool = "some"}, "unknown guesses 'some'");
    assert_refused((GameSpec){.goal = "win"}, "unknown goal 'win'");
    assert_refused((GameSpec){.preset = "mastermind", .length = 17}, "1 to 16");
    assert_refused((GameSpec){.preset = "mastermind", .length = 11, .replies = "places"},
                   "1 to 10");
    assert_refused((GameSpec){.preset = "mastermind", .symbols = 256}, "1 to 255");
    assert_refused((GameSpec){.preset = "mastermind", .length = 6, .symbols = 36},
                   "16,777,216 secrets");
    assert_refused((GameSpec){.preset = "bulls-cows", .length = 8, .pool = "all"},
                   "16,777,216 guesses");
    assert_refused((GameSpec){.preset = "bulls-cows", .symbols = 3}, "no secrets");
    assert_refused((GameSpec){.preset = "mastermind", .symbols = 3, .pool = "distinct"},
                   "no guesses");
    assert_refused((GameSpec){.preset = "mastermind", .pool = "distinct"}, "0000 cannot be hit");
    assert_refused((GameSpec){.length = 3}, "--length");
    assert_refused((GameSpec){.preset = "dates", .symbols = 8}, "--symbols");
    assert_refused((GameSpec){.preset = "mastermind", .day_first = true}, "--day-first");
    assert_refused((GameSpec){.secret_list = &list, .day_first = true}, "--day-first");
    assert_refused((GameSpec){.preset = "dates", .secret_list = &list}, "--secrets");
    assert_refused((GameSpec){.guess_list = &list}, "length 3");
    assert_refused((GameSpec){.preset = "mastermind", .length = 3, .guess_list = &list},
                   "349 is out of range");
    free(list.codes);
}

static bool all_pairs_separable(const CodeList *secrets, const CodeList *guesses, Rules rules) {
    for (int a = 0; a < secrets->count; a++)
        for (int b = 0; b < a; b++) {
            bool separated = false;
            for (int i = 0; i < guesses->count; i++)
                separated |= score(guesses->codes[i], secrets->codes[a], rules) !=
                             score(guesses->codes[i], secrets->codes[b], rules);
            if (!separated)
                return false;
        }
    return true;
}

static void a_game_is_refused_just_when_two_secrets_are_inseparable(void **state) {
    (void)state;
    enum { ROUNDS = 1800 };
    unsigned seed = 1;
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const ReplyKind replies = round / MAX_LENGTH % 3;
        const int length = 1 + round % (replies == REPLIES_PLACES ? MAX_PLACES : MAX_LENGTH);
        CodeList secrets = random_list(&seed, 8, length, 4);
        CodeList guesses = random_list(&seed, 1 + round % 5, length, 4);
        Game *game = NULL;
        hb_error error;
        const Rules rules = {length, replies};
        hb_status status = game_create(&(GameSpec){.secret_list = &secrets,
                                                   .guess_list = &guesses,
                                                   .replies = replies_name(rules.replies)},
                                       &game, &error);
        assert_int_equal(status, all_pairs_separable(&secrets, &guesses, rules) ? HB_OK : HB_ERROR);
        refused += status != HB_OK;
        game_free(game);
        free(secrets.codes);
        free(guesses.codes);
    }
    assert_true(ROUNDS / 10 <= refused && refused <= ROUNDS - ROUNDS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presets_have_their_sizes_and_names),
        cmocka_unit_test(other_names_give_no_preset),
        cmocka_unit_test(lists_imply_their_guesses),
        cmocka_unit_test(a_list_is_named_by_the_hash_of_its_lines),
        cmocka_unit_test(limits_and_contradictions_are_refused),
        cmocka_unit_test(a_game_is_refused_just_when_two_secrets_are_inseparable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
