/* The replies of one secret to a vector of guesses at a time. A true comparison is all ones, so
 * subtracting it counts. */

typedef uint8_t UnalignedLanes __attribute__((vector_size(LANES), aligned(1), may_alias));

/* Marks each place of the guesses as a hit, matched or neither. A symbol that is not a hit is
 * matched if the secret has more copies of it, hits aside, than the guess has further left. */
INLINE void mark_places(const Lanes *guess, const Lanes *secret, Lanes *hit, Lanes *matched,
                        const int length) {
    typedef int8_t Signed __attribute__((vector_size(LANES)));
#pragma GCC unroll 8
    for (int place = 0; place < length; place++)
        hit[place] = (Lanes)(guess[place] == secret[place]);
#pragma GCC unroll 8
    for (int place = 0; place < length; place++) {
        Lanes spare = {0};
#pragma GCC unroll 8
        for (int other = 0; other < length; other++) {
            if (other != place)
                spare -= (Lanes)(guess[place] == secret[other]) & ~hit[other];
            if (other < place)
                spare += (Lanes)(guess[place] == guess[other]) & ~hit[other];
        }
        matched[place] = hit[place] | (Lanes)((Signed)spare > 0);
    }
}

INLINE Lanes in_base_3(const Lanes *hit, const Lanes *matched, const int start, const int end) {
    Lanes sum = {0};
#pragma GCC unroll 5
    for (int place = start; place < end; place++)
        sum = sum + sum + sum - matched[place] - hit[place];
    return sum;
}

/* A reply has a digit in base 3 for each place. Five digits fit a byte, so the last five and the
 * rest are summed apart. The two sums are then joined in 16 bits, first for the even lanes and then
 * for the odd ones. */
INLINE void score_places(const Lanes *guess, const Lanes *secret, Lanes *low, Lanes *high,
                         const int length) {
    typedef uint16_t Pairs __attribute__((vector_size(LANES)));
    enum { MARKS_IN_A_BYTE = 5, BYTE_OF_MARKS = 243 };
    Lanes hit[MAX_LENGTH];
    Lanes matched[MAX_LENGTH];
    mark_places(guess, secret, hit, matched, length);
    const int cut = max_int(length - MARKS_IN_A_BYTE, 0);
    const Pairs last = (Pairs)in_base_3(hit, matched, cut, length);
    if (!cut) {
        *low = (Lanes)last;
        return;
    }
    const Pairs first = (Pairs)in_base_3(hit, matched, 0, cut);
    const Pairs even = (first & 0xff) * BYTE_OF_MARKS + (last & 0xff);
    const Pairs odd = (first >> 8) * BYTE_OF_MARKS + (last >> 8);
    *low = (Lanes)((even & 0xff) | odd << 8);
    *high = (Lanes)(even >> 8 | (odd & 0xff00));
}

INLINE void load_guesses(const Spelling *guesses, size_t column, Lanes *guess, const int length) {
#pragma GCC unroll 8
    for (int place = 0; place < length; place++)
        guess[place] =
            *(const UnalignedLanes *)(guesses->symbols + place * guesses->stride + column);
}

INLINE void score_by_places(const Spelling *guesses, Code code, uint8_t *replies,
                            const int length) {
    const Spelling spelling = *guesses;
    Lanes secret[MAX_LENGTH];
    for (int place = 0; place < length; place++)
        secret[place] = all(code_symbol(code, place));
    for (size_t column = 0; column < spelling.width; column += LANES) {
        Lanes guess[MAX_LENGTH];
        load_guesses(&spelling, column, guess, length);
        Lanes *low = (Lanes *)(replies + column);
        score_places(guess, secret, low, low + spelling.width / LANES, length);
    }
}

/* Under `counts`, a secret's k-th copy of a symbol is matched if the guess has k copies or more.
 * Many secrets share a pair such as "the second 7", so each pair is listed, and tested, only
 * once. */
typedef struct {
    int count;
    uint8_t symbols[SCORED_TOGETHER * MAX_LENGTH];
    uint8_t earlier[SCORED_TOGETHER * MAX_LENGTH];
    uint16_t at[SCORED_TOGETHER][MAX_LENGTH];      /* for each secret and place: which it is */
    uint32_t spelled[SCORED_TOGETHER][MAX_LENGTH]; /* its symbol, in every byte */
} Copies;

INLINE void list_copies(const Code *secrets, int count, Copies *copies, const int length) {
    /* A linked list for each symbol: next[symbol] is its first copy, and next[MAX_SYMBOLS + copy]
     * the one after. Copies are numbered from 1, so that 0 means none. */
    uint16_t next[MAX_SYMBOLS + SCORED_TOGETHER * MAX_LENGTH + 1] = {0};
    copies->count = 0;
    for (int i = 0; i < count; i++)
        for (int place = 0; place < length; place++) {
            const int symbol = code_symbol(secrets[i], place);
            uint16_t *copy = &next[symbol];
            int earlier = 0;
            for (int other = 0; other < place; other++)
                if (code_symbol(secrets[i], other) == symbol) {
                    copy = &next[MAX_SYMBOLS + *copy];
                    earlier++;
                }
            if (!*copy) {
                copies->symbols[copies->count] = (uint8_t)symbol;
                copies->earlier[copies->count] = (uint8_t)earlier;
                *copy = (uint16_t)++copies->count;
            }
            copies->at[i][place] = (uint16_t)(*copy - 1);
            copies->spelled[i][place] = symbol * 0x01010101U;
        }
}

/* Each hit adds 1 and the n-th match adds n. So m matches with h hits give m(m + 1)/2 + h, which is
 * how a `Reply` is numbered. */
INLINE void score_by_counts(const Spelling *guesses, const Code *secrets, int count,
                            uint8_t *replies, size_t stride, const ReplyKind kind,
                            const int length) {
    typedef int8_t Signed __attribute__((vector_size(LANES)));
    typedef uint32_t Fours __attribute__((vector_size(LANES)));
    enum { VECTORS = ROW_ALIGNMENT / LANES };
    Copies copies;
    list_copies(secrets, count, &copies, length);
    for (size_t column = 0; column < guesses->width; column += ROW_ALIGNMENT) {
        Lanes guess[VECTORS][MAX_LENGTH];
        Lanes matched[SCORED_TOGETHER * MAX_LENGTH][VECTORS];
#pragma GCC unroll 4
        for (size_t at = 0; at < VECTORS; at++)
            load_guesses(guesses, column + at * LANES, guess[at], length);
        for (int copy = 0; copy < copies.count && kind == REPLIES_COUNTS; copy++)
#pragma GCC unroll 4
            for (int at = 0; at < VECTORS; at++) {
                Lanes found = {0};
#pragma GCC unroll 8
                for (int place = 0; place < length; place++)
                    found = count_equal(found, guess[at][place], all(copies.symbols[copy]));
                matched[copy][at] = (Lanes)((Signed)found > (Signed)all(copies.earlier[copy]));
            }
        for (int i = 0; i < count; i++) {
            Lanes reply[VECTORS] = {0};
            Lanes matches[VECTORS] = {0};
#pragma GCC unroll 8
            for (int place = 0; place < length; place++) {
                const Lanes symbol = (Lanes)((Fours){0} + copies.spelled[i][place]);
                const Lanes *match = matched[copies.at[i][place]];
#pragma GCC unroll 4
                for (int at = 0; at < VECTORS; at++) {
                    reply[at] = count_equal(reply[at], guess[at][place], symbol);
                    if (kind == REPLIES_HITS)
                        continue;
                    matches[at] -= match[at];
                    reply[at] += matches[at] & match[at];
                }
            }
#pragma GCC unroll 4
            for (int at = 0; at < VECTORS; at++)
                ((Lanes *)(replies + i * stride + column))[at] = reply[at];
        }
    }
}

INLINE void score_length(const Spelling *guesses, const Code *secrets, int count, uint8_t *replies,
                         size_t stride, const ReplyKind kind, const int length) {
    if (kind != REPLIES_PLACES)
        score_by_counts(guesses, secrets, count, replies, stride, kind, length);
    for (int i = 0; i < count && kind == REPLIES_PLACES; i++)
        score_by_places(guesses, secrets[i], replies + i * stride, length);
}

/* The usual lengths get loops of their own, which unroll. */
INLINE void score_kind(const Spelling *guesses, const Code *secrets, int count, int length,
                       uint8_t *replies, size_t stride, const ReplyKind kind) {
    if (length == 4)
        score_length(guesses, secrets, count, replies, stride, kind, 4);
    else if (length == 5)
        score_length(guesses, secrets, count, replies, stride, kind, 5);
    else if (length == 6)
        score_length(guesses, secrets, count, replies, stride, kind, 6);
    else if (length == 7)
        score_length(guesses, secrets, count, replies, stride, kind, 7);
    else if (length == 8)
        score_length(guesses, secrets, count, replies, stride, kind, 8);
    else
        score_length(guesses, secrets, count, replies, stride, kind, min_int(length, MAX_LENGTH));
}

KERNEL void score_rows(const Spelling *guesses, const Code *secrets, int count, Rules rules,
                       uint8_t *replies, size_t stride) {
    if (rules.replies == REPLIES_COUNTS)
        score_kind(guesses, secrets, count, rules.length, replies, stride, REPLIES_COUNTS);
    else if (rules.replies == REPLIES_HITS)
        score_kind(guesses, secrets, count, rules.length, replies, stride, REPLIES_HITS);
    else
        score_kind(guesses, secrets, count, rules.length, replies, stride, REPLIES_PLACES);
}
