#include "random_game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "brute.h"
#include "engine/game/fingerprint.h"
#include "engine/system/array.h"
#include "lists.h"

enum { SPARE_SYMBOLS = 2, FEW_ENOUGH = 36 };
enum { FEW_GUESSES, POSSIBLE, SECRETS, WEAK_AND_SECRETS, ONLY_WEAK, POOLS = 8 };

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
    Code *codes = realloc(list->codes, sizeof *codes * (2 * list->count + 1));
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

static bool isolates_a_secret(const CodeList *secrets, Code guess, Rules rules) {
    for (int i = 0; i < secrets->count; i++) {
        int alike = 0;
        for (int other = 0; other < secrets->count; other++)
            alike += score(guess, secrets->codes[other], rules) ==
                     score(guess, secrets->codes[i], rules);
        if (alike == 1)
            return true;
    }
    return false;
}

/* Guesses with symbols that no secret has. A third hold nothing else, and so tell nothing. Either
 * the secrets are among them too, or none of them leaves any secret alone in its part. */
static CodeList weak_guesses(unsigned *seed, const CodeList *secrets, int symbols, Rules rules,
                             bool with_secrets) {
    enum { DRAWS = 36 };
    CodeList list = {calloc(DRAWS + secrets->count, sizeof(Code)), 0, rules.length};
    if (!list.codes)
        abort();
    for (int i = 0; i < DRAWS; i++) {
        Code guess = 0;
        for (int place = 0; place < rules.length; place++)
            guess |= code_with(i % 3 && rand_r(seed) % 2 ? rand_r(seed) % symbols
                                                         : symbols + rand_r(seed) % SPARE_SYMBOLS,
                               place);
        if (with_secrets || !isolates_a_secret(secrets, guess, rules))
            list.codes[list.count++] = guess;
    }
    for (int i = 0; with_secrets && i < secrets->count; i++)
        list.codes[list.count++] = secrets->codes[i];
    code_list_sort(&list);
    return list;
}

/* Makes most secrets differ from the one before in a single place. A restriction costs most in
 * such families, since it bars the guesses that would try several of them at once. */
static void make_look_alikes(unsigned *seed, CodeList *list, int symbols) {
    for (int i = 1, place = 0; i < list->count; i++) {
        const Code before = list->codes[i - 1];
        if (rand_r(seed) % 6 == 0)
            place = rand_r(seed) % list->length;
        else
            list->codes[i] = before - code_with(code_symbol(before, place), place) +
                             code_with((code_symbol(before, place) + 1) % symbols, place);
    }
    code_list_sort(list);
}

/* Keeps the secrets, and about twenty others. */
static void thin_out(unsigned *seed, CodeList *guesses, const CodeList *secrets) {
    int kept = 0;
    for (int i = 0; i < guesses->count; i++)
        if (code_find(secrets->codes, secrets->count, guesses->codes[i]) >= 0 ||
            rand_r(seed) % guesses->count < 20)
            guesses->codes[kept++] = guesses->codes[i];
    guesses->count = kept;
}

/* NULL if it has no policy. */
static Game *try_game(unsigned *seed, int pool, const char *replies, Restriction restriction,
                      bool planted) {
    const int shape = rand_r(seed) % COUNT_OF(SHAPES);
    const bool look_alikes = planted || (restriction != UNRESTRICTED && rand_r(seed) % 4);
    const int length = look_alikes ? 3 : SHAPES[shape].length;
    const int symbols = look_alikes ? 6 : SHAPES[shape].symbols;
    const bool symmetric = rand_r(seed) % 3 == 0;
    const bool weak = pool == WEAK_AND_SECRETS || pool == ONLY_WEAK;
    /* These games are deep, and the brute force meets nearly every subset. */
    const int largest =
        weak || look_alikes || strcmp(replies, "hits") == 0 ? 12 : SHAPES[shape].secrets;
    const int most = largest / (symmetric ? 2 : 1);
    const int draws = rand_r(seed) % 8 ? most - rand_r(seed) % (most / 2) : 1 + rand_r(seed) % 3;
    CodeList secrets = random_list(seed, draws, length, symbols);
    if (look_alikes)
        make_look_alikes(seed, &secrets, symbols);
    if (symmetric)
        make_symmetric(&secrets);
    Rules rules = {.length = length};
    hb_error error;
    if (replies_parse(replies, &rules.replies, &error))
        abort();
    CodeList guesses = weak ? weak_guesses(seed, &secrets, symbols, rules, pool != ONLY_WEAK)
                       : pool == FEW_GUESSES ? random_list(seed, 12, length, symbols)
                                             : every_code(length, symbols);
    /* Nearly every history leaves other guesses, and the brute force meets them all. */
    if ((look_alikes || restriction == CONSISTENT) && guesses.count > FEW_ENOUGH)
        thin_out(seed, &guesses, &secrets);
    if (symmetric)
        make_symmetric(&guesses);
    GameSpec spec = {.goal = pool != ONLY_WEAK && rand_r(seed) % 2 ? "hit" : "identify",
                     .replies = replies,
                     .hard = restriction == HARD,
                     .consistent = restriction == CONSISTENT,
                     .secret_list = &secrets};
    if (pool == POSSIBLE || pool == SECRETS)
        spec.pool = pool == POSSIBLE ? "possible" : "secrets";
    else
        spec.guess_list = &guesses;
    Game *game = NULL;
    hb_status status = game_create(&spec, &game, &error);
    free(secrets.codes);
    free(guesses.codes);
    if (status)
        return NULL;
    /* A list of digits is given all ten, which would leave no renaming of the guesses free. */
    game->symbols = symbols + (weak ? SPARE_SYMBOLS : 0);
    return game;
}

/* The pool is drawn once, or those that seldom have a policy would seldom be played. */
Game *random_game(unsigned seed) {
    Game *game = NULL;
    for (const int pool = rand_r(&seed) % POOLS; !game;)
        game = try_game(&seed, pool, "counts", UNRESTRICTED, false);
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
        return 1 + (Total)(fingerprint_of(secret < image ? secret : image).low >> 62);
    }
}

static void respell(Code *codes, int count, const int *sources, const int *names, int length) {
    for (Code *code = codes; code < codes + count; code++) {
        Code longer = 0;
        for (int place = 0; place < length; place++)
            longer |= code_with(names[code_symbol(*code, sources[place])], place);
        *code = longer;
    }
    qsort(codes, count, sizeof *codes, code_compare);
}

/* Stretches a game towards the limits: places are repeated, and symbols spread over a larger
 * alphabet. Its symmetries stay, and it gains those between the copies of a place. */
static void enlarge(unsigned *seed, Game *game) {
    const int old = game->rules.length;
    const int longest = game->rules.replies == REPLIES_PLACES ? MAX_PLACES : MAX_LENGTH;
    const int length = rand_r(seed) % 3 ? 7 + rand_r(seed) % (longest - 6) : longest;
    int sources[MAX_LENGTH];
    for (int place = 0; place < length; place++)
        sources[place] = place < length - old ? rand_r(seed) % old : length - 1 - place;
    static const int ALPHABETS[] = {10, 36, 48, 60, MAX_SYMBOLS};
    const int symbols = ALPHABETS[rand_r(seed) % COUNT_OF(ALPHABETS)];
    int names[MAX_SYMBOLS];
    for (int symbol = 0; symbol < game->symbols; symbol++)
        names[symbol] = symbol < 2 ? symbol : symbols + 1 - symbol - (symbol > 2) * (symbols / 30);
    if (game->guesses != game->secrets)
        respell(game->guesses, game->guess_count, sources, names, length);
    respell(game->secrets, game->secret_count, sources, names, length);
    game->rules.length = length;
    game->symbols = symbols;
    if (symbols > PLAIN_SYMBOLS)
        game->name.alphabet = alphabet_of_size(symbols);
}

static Game *draw_game(unsigned seed, bool look_alikes) {
    enum { MOST_TO_ENLARGE = 130 };
    const bool large = seed % 7 == 3;
    static const char *const REPLIES[] = {"counts", "counts", "places", "places", "hits"};
    Game *game = NULL;
    static const Restriction RESTRICTIONS[7] = {[2] = HARD, [4] = CONSISTENT, [6] = HARD};
    const int pool = rand_r(&seed) % POOLS;
    const Restriction restriction =
        pool == ONLY_WEAK ? UNRESTRICTED : RESTRICTIONS[rand_r(&seed) % COUNT_OF(RESTRICTIONS)];
    while (!game)
        game = try_game(&seed, pool, REPLIES[rand_r(&seed) % COUNT_OF(REPLIES)], restriction,
                        look_alikes);
    /* Longer codes might not be told apart by the same guesses, unless those include them. */
    if (large && game->guess_count <= MOST_TO_ENLARGE && game_first_unguessable(game) == NO_CODE)
        enlarge(&seed, game);
    const int kind = rand_r(&seed) % 12;
    Total weights[BRUTE_SECRETS] = {0};
    for (int i = 0; i < game->secret_count && kind < 6; i++)
        weights[i] = random_weight(&seed, kind, game->secrets[i], game->rules.length);
    hb_error all_zero;
    game_set_weights(game, weights, &all_zero);
    return game;
}

Game *random_game_of_any_kind(unsigned seed) {
    return draw_game(seed, false);
}

Game *random_game_of_look_alikes(unsigned seed) {
    return draw_game(seed, true);
}

Game *random_game_of_many_symbols(unsigned seed) {
    const int length = 1 + rand_r(&seed) % 3;
    CodeList secrets = random_list(&seed, 6 + rand_r(&seed) % 12, length, 6 + rand_r(&seed) % 5);
    const GameSpec spec = {.goal = seed % 2 ? "hit" : "identify",
                           .pool = length == 3 || seed % 3 == 0 ? "secrets" : NULL,
                           .consistent = seed % 5 == 0 && length > 2,
                           .secret_list = &secrets};
    Game *game = NULL;
    hb_error error;
    if (game_create(&spec, &game, &error))
        abort();
    free(secrets.codes);
    return game;
}

Tuning random_tuning(unsigned seed) {
    Tuning tuning = {0};
#define DRAW(name, usual, least, most)                                                             \
    tuning.name = (least) + rand_r(&seed) % ((most) - (least) + 1);
    THRESHOLDS(DRAW)
    return tuning;
}
