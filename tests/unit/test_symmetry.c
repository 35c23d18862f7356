/* The symmetries found, against trying every renaming. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "game/orbits.h"
#include "support/random_game.h"

enum { GAMES = 200, MOST_GUESSES = 256 };

static bool keeps(const Symmetry *symmetry, const Code *codes, int count, int length) {
    for (int i = 0; i < count; i++)
        if (code_find(codes, count, symmetry_apply(symmetry, codes[i], length)) < 0)
            return false;
    return true;
}

static void exchange(Symmetry *symmetry, int one, int other) {
    uint8_t held = symmetry->image[one];
    symmetry->image[one] = symmetry->image[other];
    symmetry->image[other] = held;
}

/* Tries every order of the points from `point` on, and notes each guess's lowest image. */
static void try_renamings(const Game *game, Symmetry symmetry, int point, Code *lowest) {
    point = point == game->rules.length ? MAX_LENGTH : point;
    const int end = point < MAX_LENGTH ? game->rules.length : MAX_LENGTH + game->symbols;
    for (int other = point; other < end; other++) {
        exchange(&symmetry, point, other);
        try_renamings(game, symmetry, point + 1, lowest);
        exchange(&symmetry, point, other);
    }
    if (point < end || !keeps(&symmetry, game->secrets, game->secret_count, game->rules.length) ||
        !keeps(&symmetry, game->guesses, game->guess_count, game->rules.length))
        return;
    for (int guess = 0; guess < game->guess_count; guess++) {
        Code image = symmetry_apply(&symmetry, game->guesses[guess], game->rules.length);
        lowest[guess] = image < lowest[guess] ? image : lowest[guess];
    }
}

/* Returns the number of classes. `lowest` may be NULL. */
static int check_classes(const Game *game, const Code *lowest) {
    Group group;
    symmetry_group(game, symmetry_is_free(game), game->secrets, game->secret_count, &group);
    GuessIndex *index = guess_index_create(game);
    bool *seen = calloc(game->guess_count, sizeof *seen);
    uint16_t *members = calloc(game->guess_count, sizeof *members);
    Symmetry *ways = calloc(game->guess_count, sizeof *ways);
    int classes = 0;
    for (int guess = 0; guess < game->guess_count; guess++) {
        const int size = seen[guess] ? 0 : orbit_list(index, &group, guess, seen, members, ways);
        classes += size > 0;
        for (int i = 0; i < size; i++) {
            assert_true(!lowest || lowest[members[i]] == game->guesses[guess]);
            assert_int_equal(symmetry_apply(&ways[i], game->guesses[guess], game->rules.length),
                             game->guesses[members[i]]);
        }
    }
    free(index);
    free(seen);
    free(members);
    free(ways);
    return classes;
}

static void classes_are_those_of_every_renaming(void **state) {
    (void)state;
    int symmetric = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Game *game = random_game(seed);
        Code lowest[MOST_GUESSES];
        memset(lowest, 0xff, sizeof lowest);
        assert_true(game->guess_count <= MOST_GUESSES);
        try_renamings(game, symmetry_identity(), 0, lowest);
        symmetric += check_classes(game, lowest) < game->guess_count;
        game_free(game);
    }
    assert_true(symmetric > GAMES / 4);
}

static int classes_of(const char *preset) {
    Game *game = NULL;
    hb_error error;
    assert_int_equal(game_create(&(GameSpec){.preset = preset}, &game, &error), HB_OK);
    int classes = check_classes(game, NULL);
    game_free(game);
    return classes;
}

static void presets_have_their_known_classes(void **state) {
    (void)state;
    assert_int_equal(classes_of("birthday"), 646);
    assert_int_equal(classes_of("mastermind"), 5);
    assert_int_equal(classes_of("bulls-cows"), 1);
}

static Symmetry random_renaming(const Game *game, unsigned *seed) {
    Symmetry symmetry = symmetry_identity();
    for (int place = 0; place < game->rules.length; place++)
        exchange(&symmetry, place, rand_r(seed) % (place + 1));
    for (int symbol = 0; symbol < game->symbols; symbol++)
        exchange(&symmetry, MAX_LENGTH + symbol, MAX_LENGTH + rand_r(seed) % (symbol + 1));
    return symmetry;
}

static void images_nearly_always_share_a_canonical_key(void **state) {
    (void)state;
    int shared = 0;
    for (unsigned round = 0, seed = 0; round < GAMES; round++) {
        Game *game = random_game(round);
        const int count = game->secret_count;
        const Symmetry renaming = random_renaming(game, &seed);
        const Fingerprint key = symmetry_canonical(game, game->secrets, count, NULL);
        for (int i = 0; i < count; i++)
            game->secrets[i] = symmetry_apply(&renaming, game->secrets[i], game->rules.length);
        shared += fingerprint_equal(symmetry_canonical(game, game->secrets, count, NULL), key);
        assert_false(
            fingerprint_equal(symmetry_canonical(game, game->secrets, count - 1, NULL), key));
        game_free(game);
    }
    /* Colours cannot tell the points of a very regular set apart, and many of these games are. */
    assert_true(shared >= GAMES * 4 / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_are_those_of_every_renaming),
        cmocka_unit_test(presets_have_their_known_classes),
        cmocka_unit_test(images_nearly_always_share_a_canonical_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
