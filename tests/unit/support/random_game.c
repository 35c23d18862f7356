#include "random_game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "brute.h"
#include "lists.h"

static const struct {
    int length;
    int symbols;
    int secrets;
} SHAPES[] = {{1, 7, 7},  {2, 4, 16}, {2, 5, 24}, {2, 6, 30}, {3, 3, 30}, {3, 4, 26},
              {3, 5, 16}, {4, 2, 20}, {4, 3, 22}, {4, 4, 14}, {5, 2, 24}, {6, 2, 20}};

static Code exchanged(Code code, int length) {
    Code image = 0;
    for (int place = 0; place < length; place++) {
        int symbol = code_symbol(code, place);
        image |= code_with(symbol < 2 ? 1 - symbol : symbol, place);
    }
    return image;
}

/* Adds the image of each code under an exchange of the symbols 0 and 1. */
static void make_symmetric(CodeList *list) {
    Code *codes = realloc(list->codes, 2 * sizeof *codes * list->count);
    if (!codes)
        abort();
    int count = list->count;
    for (int i = 0; i < list->count; i++)
        if (code_find(codes, list->count, exchanged(codes[i], list->length)) < 0)
            codes[count++] = exchanged(codes[i], list->length);
    qsort(codes, count, sizeof *codes, code_compare);
    *list = (CodeList){codes, count, list->length};
}

static CodeList every_code(int length, int symbols) {
    assert(length > 0 && length <= MAX_LENGTH);
    int count = 1;
    for (int place = 0; place < length; place++)
        count *= symbols;
    CodeList list = {calloc(count, sizeof(Code)), count, length};
    if (!list.codes)
        abort();
    for (int i = 0; i < count; i++)
        for (int place = length - 1, rest = i; place >= 0; place--, rest /= symbols)
            list.codes[i] |= code_with(rest % symbols, place);
    return list;
}

/* NULL if it has no policy. */
static Game *try_game(unsigned *seed, const char *replies) {
    const int shape = rand_r(seed) % COUNT_OF(SHAPES);
    const int length = SHAPES[shape].length;
    const int symbols = SHAPES[shape].symbols;
    const bool symmetric = rand_r(seed) % 3 == 0;
    /* Under `hits` games are deep, and the brute force meets nearly every subset. */
    const int largest = replies && strcmp(replies, "hits") == 0 ? 12 : SHAPES[shape].secrets;
    const int most = largest / (symmetric ? 2 : 1);
    const int draws = rand_r(seed) % 8 ? most - rand_r(seed) % (most / 2) : 1 + rand_r(seed) % 3;
    const int pool = rand_r(seed) % 6;
    CodeList secrets = random_list(seed, draws, length, symbols);
    CodeList guesses =
        pool == 0 ? random_list(seed, 12, length, symbols) : every_code(length, symbols);
    if (symmetric) {
        make_symmetric(&secrets);
        make_symmetric(&guesses);
    }
    GameSpec spec = {
        .goal = rand_r(seed) % 2 ? "hit" : "identify", .replies = replies, .secret_list = &secrets};
    if (pool == 1 || pool == 2)
        spec.pool = pool == 1 ? "possible" : "secrets";
    else
        spec.guess_list = &guesses;
    Game *game = NULL;
    hb_error error;
    hb_status status = game_create(&spec, &game, &error);
    free(secrets.codes);
    free(guesses.codes);
    if (status)
        return NULL;
    /* A list of digits is given all ten, which would leave no renaming of the guesses free. */
    game->symbols = symbols;
    return game;
}

Game *random_game(unsigned seed) {
    Game *game = NULL;
    while (!game)
        game = try_game(&seed, NULL);
    return game;
}

/* The last kind keeps the symmetry that some games have; the others break it. */
static Total random_weight(unsigned *seed, int kind, Code secret, int length) {
    const Code image = exchanged(secret, length);
    switch (kind) {
    case 0: /* flat */
        return 1000 + rand_r(seed) % 100;
    case 1: /* steep */
        return 1LL << rand_r(seed) % 20;
    case 2: /* mostly zero */
        return rand_r(seed) % 3 ? 0 : 1 + rand_r(seed) % 3;
    case 3: /* huge */
        return MAX_TOTAL_WEIGHT / 32 / (1 + rand_r(seed) % 3) - rand_r(seed) % 3;
    case 4: /* nearly all equal */
        return 1 + (rand_r(seed) % 8 == 0);
    default:
        return 1 + (Total)((secret < image ? secret : image) * 0x9e3779b97f4a7c15 >> 62);
    }
}

Game *random_game_of_any_kind(unsigned seed) {
    static const char *const REPLIES[] = {"counts", "counts", "places", "places", "hits"};
    Game *game = NULL;
    while (!game)
        game = try_game(&seed, REPLIES[rand_r(&seed) % COUNT_OF(REPLIES)]);
    const int kind = rand_r(&seed) % 12;
    Total weights[BRUTE_SECRETS] = {0};
    for (int i = 0; i < game->secret_count && kind < 6; i++)
        weights[i] = random_weight(&seed, kind, game->secrets[i], game->rules.length);
    hb_error all_zero;
    game_set_weights(game, weights, &all_zero);
    return game;
}

Tuning random_tuning(unsigned seed) {
    Tuning tuning = {0};
#define DRAW(name, usual, least, most)                                                             \
    tuning.name = (least) + rand_r(&seed) % ((most) - (least) + 1);
    THRESHOLDS(DRAW)
    return tuning;
}
