/* The symmetries found, against trying every renaming. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/position/allowed.h"
#include "engine/position/classes.h"
#include "support/random_game.h"
#include "support/rig.h"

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
    Rig rig = rig_open(game, NULL, false, (SearchOptions){0});
    Classes classes;
    assert_true(
        classes_find(rig.symmetries, &rig.start, (WantedGuesses){.with_ways = true}, &classes));
    assert_int_equal(classes.member_count, game->guess_count);
    for (int i = 0; i < classes.count; i++) {
        const Class class = classes.items[i];
        const Code first = game->guesses[class.guess];
        for (int at = class.first; at < class.first + class.count; at++) {
            assert_true(!lowest || lowest[classes.members[at]] == first);
            assert_int_equal(symmetry_apply(&classes.ways[at], first, game->rules.length),
                             game->guesses[classes.members[at]]);
        }
    }
    classes_clear(&classes);
    rig_close(&rig);
    return classes.count;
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

/* Returns the number of symmetries. */
static int check_allowed_guesses(const Rig *rig, const Position *part) {
    const Game *game = position_game(part);
    Column columns[MOST_GUESSES];
    Code allowed[MOST_GUESSES];
    const int count = position_allowed(part, columns);
    for (int i = 0; i < count; i++)
        allowed[i] = table_guess(part->table, columns[i]);
    qsort(allowed, count, sizeof(Code), code_compare);
    Group group;
    position_group(rig->symmetries, part, DEFAULT_TUNING.symmetry_rounds, &group);
    for (int i = 0; i < group.count; i++)
        assert_true(keeps(&group.generators[i], allowed, count, game->rules.length));
    return group.count;
}

/* A query can tell apart two symbols that no secret has. */
static void symmetries_keep_what_a_query_allows(void **state) {
    (void)state;
    int symmetries = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Game *game = random_game_of_any_kind(seed);
        assert_true(game->guess_count <= MOST_GUESSES);
        Rig rig = rig_open(game, NULL, false, (SearchOptions){0});
        for (int guess = 0; guess < game->guess_count && history_matters(game); guess++) {
            const Split split = split_create(&rig.start, guess);
            for (int i = 0; i < split.count; i++)
                symmetries += check_allowed_guesses(&rig, &split.parts[i]);
            free(split.parts);
        }
        rig_close(&rig);
        game_free(game);
    }
    assert_true(symmetries > GAMES);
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

/* Of the first `count` secrets, where every renaming is allowed. */
static Fingerprint canonical_key(Game game, int count) {
    game.restriction = ONLY_POSSIBLE;
    game.guesses = game.secrets;
    game.guess_count = game.secret_count;
    Rig rig = rig_open(&game, NULL, false, (SearchOptions){0});
    rig.start.count = count;
    Symmetry way;
    const Fingerprint key = position_canonical(rig.symmetries, &rig.start, &way);
    rig_close(&rig);
    return key;
}

static void images_nearly_always_share_a_canonical_key(void **state) {
    (void)state;
    int shared = 0;
    for (unsigned round = 0, seed = 0; round < GAMES; round++) {
        Game *game = random_game(round);
        const int count = game->secret_count;
        const Symmetry renaming = random_renaming(game, &seed);
        const Fingerprint key = canonical_key(*game, count);
        for (int i = 0; i < count; i++)
            game->secrets[i] = symmetry_apply(&renaming, game->secrets[i], game->rules.length);
        qsort(game->secrets, count, sizeof(Code), code_compare);
        shared += fingerprint_equal(canonical_key(*game, count), key);
        assert_false(fingerprint_equal(canonical_key(*game, count - 1), key));
        game_free(game);
    }
    /* Colours cannot tell the points of a very regular set apart, and many of these games are. */
    assert_true(shared >= GAMES * 4 / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_are_those_of_every_renaming),
        cmocka_unit_test(symmetries_keep_what_a_query_allows),
        cmocka_unit_test(presets_have_their_known_classes),
        cmocka_unit_test(images_nearly_always_share_a_canonical_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
