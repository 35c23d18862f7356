#include "engine/position/anagrams.h"

#include <stdlib.h>

#include "engine/game/fingerprint.h"
#include "engine/system/array.h"

/* Their table then has at most 4 MiB. */
enum { MOST_ANAGRAMS = 2048 };

static Code in_order(Code code, int length) {
    Code sorted = 0;
    for (int place = 0; place < length; place++) {
        const int symbol = code_symbol(code, place);
        int before = 0;
        for (int other = 0; other < length; other++)
            before += code_symbol(code, other) < symbol + (other < place);
        sorted |= code_with(symbol, before);
    }
    return sorted;
}

/* One sorted code for each class so far, and a hash table of their numbers, from 1. */
typedef struct {
    int length;
    int count;
    Code codes[MOST_ANAGRAMS + 1];
    uint16_t slots[2 * MOST_ANAGRAMS];
    uint8_t symbols[MAX_LENGTH * MOST_ANAGRAMS];
} Listed;

static int class_of(Listed *listed, Code code) {
    const Code sorted = in_order(code, listed->length);
    const size_t slots = COUNT_OF(listed->slots);
    size_t at = fingerprint_of(sorted).low % slots;
    while (listed->slots[at] && listed->codes[listed->slots[at] - 1] != sorted)
        at = (at + 1) % slots;
    if (!listed->slots[at]) {
        listed->codes[listed->count++] = sorted;
        listed->slots[at] = (uint16_t)listed->count;
    }
    return listed->slots[at] - 1;
}

static void fill_matches(Anagrams *anagrams, Listed *listed, Rules rules, const Kernel *kernel) {
    const size_t width = anagrams->width;
    const size_t count = anagrams->count;
    for (int place = 0; place < rules.length; place++)
        for (size_t column = 0; column < width; column++)
            listed->symbols[place * width + column] =
                (uint8_t)code_symbol(listed->codes[column < count ? column : 0], place);
    for (size_t first = 0; first < count; first += SCORED_TOGETHER)
        kernel->score(&(Spelling){listed->symbols, width, width}, listed->codes + first,
                      (int)min_size(SCORED_TOGETHER, count - first), rules,
                      anagrams->matches + first * width, width);
    uint8_t matches_of[FEW_REPLIES];
    for (int reply = 0; reply <= reply_win(rules); reply++)
        matches_of[reply] = (uint8_t)(reply_hits((Reply)reply) + reply_blows((Reply)reply));
    for (uint8_t *cell = anagrams->matches, *end = cell + count * width; cell < end; cell++)
        *cell = matches_of[*cell];
}

static Anagrams *tabulate(const Game *game, Listed *listed, const Kernel *kernel) {
    const size_t width = padded_width(listed->count);
    const size_t head = padded_width((int)(sizeof(Anagrams) + game->secret_count * sizeof(Row)));
    Anagrams *anagrams = aligned_alloc(ROW_ALIGNMENT, head + width * listed->count);
    if (!anagrams)
        return NULL;
    *anagrams = (Anagrams){listed->count, width, (Row *)(anagrams + 1), (uint8_t *)anagrams + head};
    for (int secret = 0; secret < game->secret_count; secret++)
        anagrams->class_of[secret] = (Row)class_of(listed, game->secrets[secret]);
    fill_matches(anagrams, listed, game->rules, kernel);
    return anagrams;
}

Anagrams *anagrams_create(const Game *game, const Kernel *kernel, int most) {
    Listed *listed = calloc(1, sizeof *listed);
    if (!listed)
        return NULL;
    listed->length = game->rules.length;
    most = min_int(most, MOST_ANAGRAMS);
    for (int guess = 0; guess < game->guess_count && listed->count <= most; guess++)
        class_of(listed, game->guesses[guess]);
    for (int secret = 0; secret < game->secret_count && listed->count <= most; secret++)
        class_of(listed, game->secrets[secret]);
    Anagrams *anagrams =
        listed->count <= most ? tabulate(game, listed, kernel) : calloc(1, sizeof *anagrams);
    free(listed);
    return anagrams;
}
