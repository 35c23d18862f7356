#include "game/scorer.h"

#include <stdlib.h>
#include <string.h>

/* Sixteen bytes: a vector that every CPU has. */
typedef int8_t Lanes __attribute__((vector_size(16), aligned(1), may_alias));
typedef Reply Replies __attribute__((vector_size(32), aligned(2), may_alias));

struct Scorer {
    int length;
    int width;
    /* Rows of `width`: each code's symbol at each place, then its count of each symbol. */
    int8_t rows[];
};

static size_t place_row(const Scorer *scorer, int place) {
    return (size_t)place * scorer->width;
}

static size_t count_row(const Scorer *scorer, int symbol) {
    return place_row(scorer, MAX_LENGTH + symbol);
}

Scorer *scorer_create(const Code *codes, int count, Rules rules) {
    const int length = rules.length;
    int width = padded_width(count);
    Scorer *scorer = calloc(1, sizeof *scorer + (size_t)(MAX_LENGTH + MAX_SYMBOLS) * width);
    if (!scorer)
        return NULL;
    scorer->length = length;
    scorer->width = width;
    memset(scorer->rows, MAX_SYMBOLS, count_row(scorer, 0));
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++) {
            int symbol = code_symbol(codes[i], place);
            scorer->rows[place_row(scorer, place) + i] = (int8_t)symbol;
            scorer->rows[count_row(scorer, symbol) + i]++;
        }
    return scorer;
}

void scorer_row(const Scorer *scorer, Code code, Reply *replies) {
    const int length = scorer->length;
    const int width = scorer->width;
    const int8_t *places[MAX_LENGTH];
    const int8_t *counts[MAX_LENGTH];
    Lanes symbols[MAX_LENGTH];
    Lanes earlier[MAX_LENGTH];
    int8_t seen[MAX_SYMBOLS] = {0};
    for (int place = 0; place < length; place++) {
        int symbol = code_symbol(code, place);
        places[place] = scorer->rows + place_row(scorer, place);
        counts[place] = scorer->rows + count_row(scorer, symbol);
        symbols[place] = (Lanes){0} + (int8_t)symbol;
        earlier[place] = (Lanes){0} + seen[symbol]++;
    }
    /* A true comparison is -1. The k-th match adds k, which sums to the numbering of `Reply`. */
    for (int at = 0; at < width; at += (int)sizeof(Lanes)) {
        Lanes reply = {0};
        Lanes matched = {0};
        for (int place = 0; place < length; place++) {
            Lanes match = *(const Lanes *)(counts[place] + at) > earlier[place];
            matched -= match;
            reply += (matched & match) - (*(const Lanes *)(places[place] + at) == symbols[place]);
        }
        *(Replies *)(replies + at) = __builtin_convertvector(reply, Replies);
    }
}
