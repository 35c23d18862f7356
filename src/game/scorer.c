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
#define INLINED static inline __attribute__((always_inline))

#define WITH_CONSTANT_LENGTH(length, function, ...)                                                \
    switch (length) {                                                                              \
    case 1:                                                                                        \
        function(1, __VA_ARGS__);                                                                  \
        break;                                                                                     \
    case 2:                                                                                        \
        function(2, __VA_ARGS__);                                                                  \
        break;                                                                                     \
    case 3:                                                                                        \
        function(3, __VA_ARGS__);                                                                  \
        break;                                                                                     \
    case 4:                                                                                        \
        function(4, __VA_ARGS__);                                                                  \
        break;                                                                                     \
    case 5:                                                                                        \
        function(5, __VA_ARGS__);                                                                  \
        break;                                                                                     \
    default:                                                                                       \
        function(MAX_LENGTH, __VA_ARGS__);                                                         \
    }

/* The replies of as many secrets as fit the first-level cache together. */
enum { BATCH = 64 };
typedef int8_t Batch[BATCH][TALLY_WIDTH];

#define LANES 16
#define TARGET
#define NAMED(name) name##_portable
#include "game/scorer_counts.h"

#ifdef __x86_64__
#define LANES 32
#define TARGET __attribute__((target("avx2")))
#define NAMED(name) name##_avx2
#include "game/scorer_counts.h"

#define LANES 64
#define TARGET __attribute__((target("avx512bw")))
#define NAMED(name) name##_avx512
#include "game/scorer_counts.h"
#endif

/* A place that is no hit is marked if the secret has more unmatched copies of its symbol than the
 * guess has to the left of it. */
INLINED Bytes mark_place(const Lanes *guess, const Lanes *unmatched, const Lanes *hits, int place,
                         int length) {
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

INLINED void score_places(const Scorer *scorer, Code secret, int length, Reply *replies) {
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

INLINED void score_row(int length, const Scorer *scorer, Code secret, Reply *replies) {
    if (scorer->rules.replies == REPLIES_PLACES) {
        score_places(scorer, secret, length, replies);
        return;
    }
    enum { STRETCH = 4096 };
    int8_t bytes[STRETCH];
    for (int from = 0; from < scorer->width; from += STRETCH) {
        const int to = from + STRETCH < scorer->width ? from + STRETCH : scorer->width;
        score_counts_portable(scorer, secret, length, from, to, bytes);
        for (int at = from; at < to; at += (int)sizeof(Lanes))
            *(Replies *)(replies + at) =
                __builtin_convertvector((Bytes) * (Lanes *)(bytes + at - from), Replies);
    }
}

void scorer_row(const Scorer *scorer, Code secret, Reply *replies) {
    WITH_CONSTANT_LENGTH(scorer->rules.length, score_row, scorer, secret, replies)
}

void scorer_tally(const Scorer *scorer, const Code *secrets, const int *picks, int count,
                  PartSizes tally) {
    void (*widest)(const Scorer *, const Code *, const int *, int, PartSizes) = tally_portable;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        widest = tally_avx2;
    if (__builtin_cpu_supports("avx512bw"))
        widest = tally_avx512;
#endif
    widest(scorer, secrets, picks, count, tally);
}
