/* Positions that renaming each place apart makes alike must cost the same. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engine/position/place_symmetry.h"
#include "support/brute.h"
#include "support/rig.h"

enum { LENGTH = 3, SYMBOLS = 3, CODES = 27, DRAWS = 400 };

static Game *make_game(GameSpec spec) {
    Game *game = NULL;
    hb_error error;
    spec.length = LENGTH;
    spec.symbols = SYMBOLS;
    assert_int_equal(game_create(&spec, &game, &error), HB_OK);
    return game;
}

static Fingerprint key_of(const Rig *rig, Set set) {
    Row secrets[CODES];
    int count = 0;
    for (int secret = 0; secret < CODES; secret++)
        if (set >> secret & 1)
            secrets[count++] = secret;
    const Position position = rig_position(rig, secrets, count);
    return position_canonical_by_places(&position);
}

/* Turns the places round, and each place's symbols by an amount of its own. */
static Set renamed(const Game *game, Set set, unsigned *seed) {
    const int turn = rand_r(seed) % LENGTH;
    int shifts[LENGTH];
    for (int place = 0; place < LENGTH; place++)
        shifts[place] = rand_r(seed) % SYMBOLS;
    Set image = 0;
    for (; set; set &= set - 1) {
        Code code = 0;
        for (int place = 0; place < LENGTH; place++)
            code |= code_with((code_symbol(game->secrets[set_first(set)], place) + shifts[place]) %
                                  SYMBOLS,
                              (place + turn) % LENGTH);
        image |= (Set)1 << code_find(game->secrets, CODES, code);
    }
    return image;
}

static void images_meet_and_cost_the_same(void **state) {
    (void)state;
    Game *game = make_game((GameSpec){.preset = "mastermind", .replies = "hits"});
    assert_true(places_rename_apart(game));
    Rig rig = rig_open(game, NULL, true, (SearchOptions){0});
    Brute *brute = brute_create(game);
    Fingerprint keys[DRAWS];
    Total totals[DRAWS];
    int images_met = 0;
    int others_met = 0;
    for (unsigned draw = 0, seed = 1; draw < DRAWS; draw++) {
        Set set = 0;
        while (set_size(set) < 3 + (int)draw % 5)
            set |= (Set)1 << rand_r(&seed) % CODES;
        keys[draw] = key_of(&rig, set);
        totals[draw] = brute_total(brute, set, BRUTE_UNCAPPED);
        images_met += fingerprint_equal(keys[draw], key_of(&rig, renamed(game, set, &seed)));
        for (unsigned other = 0; other < draw; other++)
            if (fingerprint_equal(keys[other], keys[draw])) {
                assert_int_equal(totals[other], totals[draw]);
                others_met++;
            }
    }
    assert_true(images_met > DRAWS * 9 / 10);
    assert_true(others_met > DRAWS);
    brute_free(brute);
    rig_close(&rig);
    game_free(game);
}

static void other_games_do_not_rename_so(void **state) {
    (void)state;
    const GameSpec specs[] = {{.preset = "mastermind"},
                              {.preset = "bulls-cows", .replies = "hits"},
                              {.preset = "mastermind", .replies = "hits", .consistent = true},
                              {.preset = "mastermind", .replies = "hits", .pool = "possible"},
                              {.preset = "mastermind", .replies = "hits", .no_leading_zero = true}};
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        Game *game = make_game(specs[i]);
        assert_false(places_rename_apart(game));
        game_free(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(images_meet_and_cost_the_same),
                                       cmocka_unit_test(other_games_do_not_rename_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
