#include "game/scorer.h"

#include <stdlib.h>
#include <string.h>

/* Sixteen bytes: a vector that every CPU has. */
typedef int8_t Lanes __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef Reply Replies __attribute__((vector_size(32), aligned(2), may_alias));

struct Scorer {
    Rules rules;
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

Scorer *scorer_create(const Code *guesses, int count, Rules rules) {
    const int length = rules.length;
    int width = padded_width(count);
    Scorer *scorer = calloc(1, sizeof *scorer + (size_t)(MAX_LENGTH + MAX_SYMBOLS) * width);
    if (!scorer)
        return NULL;
    scorer->rules = rules;
    scorer->width = width;
    memset(scorer->rows, MAX_SYMBOLS, count_row(scorer, 0));
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++) {
            int symbol = code_symbol(guesses[i], place);
            scorer->rows[place_row(scorer, place) + i] = (int8_t)symbol;
            scorer->rows[count_row(scorer, symbol) + i]++;
        }
    return scorer;
}

/* Inlined for each length, so that the loops over places unroll. */
#define FOR_EACH_LENGTH static inline __attribute__((always_inline))

FOR_EACH_LENGTH void score_counts(const Scorer *scorer, Code secret, int length, Reply *replies) {
    const Lanes counted = (Lanes){0} - (int8_t)(scorer->rules.replies == REPLIES_COUNTS);
    const int width = scorer->width;
    const int8_t *places[MAX_LENGTH];
    const int8_t *counts[MAX_LENGTH];
    Lanes symbols[MAX_LENGTH];
    Lanes earlier[MAX_LENGTH];
    int8_t seen[MAX_SYMBOLS] = {0};
    for (int place = 0; place < length; place++) {
        int symbol = code_symbol(secret, place);
        places[place] = scorer->rows + place_row(scorer, place);
        counts[place] = scorer->rows + count_row(scorer, symbol);
        symbols[place] = (Lanes){0} + (int8_t)symbol;
        earlier[place] = (Lanes){0} + seen[symbol]++;
    }
    /* A true comparison is -1. The k-th match adds k, which sums to the numbering of `Reply`. */
    for (int at = 0; at < width; at += (int)sizeof(Lanes)) {
        Lanes hits = {0};
        Lanes matched = {0};
        Lanes sum = {0};
#pragma GCC unroll 6
        for (int place = 0; place < length; place++) {
            Lanes match = *(const Lanes *)(counts[place] + at) > earlier[place];
            matched -= match;
            sum += matched & match;
            hits -= *(const Lanes *)(places[place] + at) == symbols[place];
        }
        *(Replies *)(replies + at) =
            __builtin_convertvector((Bytes)(hits + (sum & counted)), Replies);
    }
}

/* A place that is no hit is marked if the secret has more unmatched copies of its symbol than the
 * guess has to the left of it. */
FOR_EACH_LENGTH Bytes mark_place(const Lanes *guess, const Lanes *unmatched, const Lanes *hits,
                                 int place, int length) {
    Lanes spare = {0};
#pragma GCC unroll 6
    for (int other = 0; other < length; other++) {
        if (other != place)
            spare -= guess[place] == unmatched[other];
        if (other < place)
            spare += guess[place] == (guess[other] | hits[other]);
    }
    return (Bytes)(-((spare > 0) | hits[place]) - hits[place]);
}

FOR_EACH_LENGTH void score_places(const Scorer *scorer, Code secret, int length, Reply *replies) {
    enum { MARKS_IN_A_BYTE = 5, BYTE_OF_MARKS = 243 };
    const int width = scorer->width;
    Lanes symbols[MAX_LENGTH];
    for (int place = 0; place < length; place++)
        symbols[place] = (Lanes){0} + (int8_t)code_symbol(secret, place);
    for (int at = 0; at < width; at += (int)sizeof(Lanes)) {
        Lanes guess[MAX_LENGTH];
        Lanes hits[MAX_LENGTH];
        Lanes unmatched[MAX_LENGTH]; /* -1, which is no symbol, at a hit */
#pragma GCC unroll 6
        for (int place = 0; place < length; place++) {
            guess[place] = *(const Lanes *)(scorer->rows + (size_t)place * width + at);
            hits[place] = guess[place] == symbols[place];
            unmatched[place] = symbols[place] | hits[place];
        }
        Bytes high = {0};
        Bytes low = {0};
#pragma GCC unroll 6
        for (int place = 0; place < length; place++) {
            const Bytes mark = mark_place(guess, unmatched, hits, place, length);
            if (place < length - MARKS_IN_A_BYTE)
                high = mark;
            else
                low = low * MARKS + mark;
        }
        *(Replies *)(replies + at) = __builtin_convertvector(high, Replies) * BYTE_OF_MARKS +
                                     __builtin_convertvector(low, Replies);
    }
}

FOR_EACH_LENGTH void score_row(const Scorer *scorer, Code secret, int length, Reply *replies) {
    if (scorer->rules.replies == REPLIES_PLACES)
        score_places(scorer, secret, length, replies);
    else
        score_counts(scorer, secret, length, replies);
}

void scorer_row(const Scorer *scorer, Code secret, Reply *replies) {
    switch (scorer->rules.length) {
    case 1:
        score_row(scorer, secret, 1, replies);
        break;
    case 2:
        score_row(scorer, secret, 2, replies);
        break;
    case 3:
        score_row(scorer, secret, 3, replies);
        break;
    case 4:
        score_row(scorer, secret, 4, replies);
        break;
    case 5:
        score_row(scorer, secret, 5, replies);
        break;
    default:
        score_row(scorer, secret, MAX_LENGTH, replies);
    }
}
