#include "random_game.h"

#include <assert.h>
#include <stdlib.h>

#include "base/array.h"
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
static Game *try_game(unsigned *seed) {
    const int shape = rand_r(seed) % COUNT_OF(SHAPES);
    const int length = SHAPES[shape].length;
    const int symbols = SHAPES[shape].symbols;
    const bool symmetric = rand_r(seed) % 3 == 0;
    const int most = SHAPES[shape].secrets / (symmetric ? 2 : 1);
    const int draws = rand_r(seed) % 8 ? most - rand_r(seed) % (most / 2) : 1 + rand_r(seed) % 3;
    const int pool = rand_r(seed) % 6;
    CodeList secrets = random_list(seed, draws, length, symbols);
    CodeList guesses =
        pool == 0 ? random_list(seed, 12, length, symbols) : every_code(length, symbols);
    if (symmetric) {
        make_symmetric(&secrets);
        make_symmetric(&guesses);
    }
    GameSpec spec = {.goal = rand_r(seed) % 2 ? "hit" : "identify", .secret_list = &secrets};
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
        game = try_game(&seed);
    return game;
}

Tuning random_tuning(unsigned seed) {
    Tuning tuning = {0};
#define DRAW(name, usual, least, most)                                                             \
    tuning.name = (least) + rand_r(&seed) % ((most) - (least) + 1);
    THRESHOLDS(DRAW)
    return tuning;
}
