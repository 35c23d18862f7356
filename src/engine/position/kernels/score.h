/* The replies of one secret to a vector of guesses at a time. A true comparison is all ones, so
 * subtracting it counts. */

typedef uint8_t UnalignedLanes __attribute__((vector_size(LANES), aligned(1), may_alias));

INLINE void load_guesses(const Spelling *guesses, size_t column, Lanes *guess, const int length) {
#pragma GCC unroll 8
    for (int place = 0; place < length; place++)
        guess[place] =
            *(const UnalignedLanes *)(guesses->symbols + place * guesses->stride + column);
}

/* Under `places` a reply has a digit in base 3 for each place. Five digits fit a byte, so the last
 * five and the rest are summed apart. */
enum { MARKS_IN_A_BYTE = 5, BYTE_OF_MARKS = 243 };
typedef struct {
    Lanes last;
    Lanes first;
} Marks;

INLINE Marks mark_of(int place, const int length) {
    static const uint8_t POWERS[MARKS_IN_A_BYTE] = {1, 3, 9, 27, 81};
    const unsigned digit = length - 1 - place;
    const Lanes power = all(POWERS[digit % MARKS_IN_A_BYTE]);
    return digit < MARKS_IN_A_BYTE ? (Marks){.last = power} : (Marks){.first = power};
}

INLINE Marks add_marks(Marks sum, Marks more, Lanes where) {
    return (Marks){sum.last + (more.last & where), sum.first + (more.first & where)};
}

INLINE Marks choose_marks(Lanes where, Marks there, Marks elsewhere) {
    return (Marks){(there.last & where) | (elsewhere.last & ~where),
                   (there.first & where) | (elsewhere.first & ~where)};
}

/* The marks that a guess gets for one symbol depend only on where the secret has that symbol. Many
 * secrets share such a spot, as "an e in the last place only", so each is marked only once. */
typedef struct {
    int count; /* the first is no spot, and has no marks */
    uint8_t symbols[SCORED_TOGETHER * MAX_LENGTH + 1];
    uint16_t places[SCORED_TOGETHER * MAX_LENGTH + 1]; /* a bit for each */
    uint16_t at[SCORED_TOGETHER][MAX_LENGTH];          /* 0 for a symbol's later copies */
} Spots;

INLINE void list_spots(const Code *secrets, int count, Spots *spots, const int length) {
    /* A linked list for each symbol, as for the copies below. */
    uint16_t next[MAX_SYMBOLS + SCORED_TOGETHER * MAX_LENGTH + 1] = {0};
    uint16_t places[MAX_SYMBOLS] = {0};
    spots->count = 1;
    for (int i = 0; i < count; i++) {
        for (int place = 0; place < length; place++)
            places[code_symbol(secrets[i], place)] |= (uint16_t)(1 << place);
        for (int place = 0; place < length; place++) {
            const int symbol = code_symbol(secrets[i], place);
            uint16_t *spot = &next[symbol];
            while (*spot && spots->places[*spot] != places[symbol])
                spot = &next[MAX_SYMBOLS + *spot];
            if (!*spot && places[symbol]) {
                spots->symbols[spots->count] = (uint8_t)symbol;
                spots->places[spots->count] = places[symbol];
                *spot = (uint16_t)spots->count++;
            }
            spots->at[i][place] = *spot;
            places[symbol] = 0;
        }
    }
}

/* The secret's only copy is hit, or else matches the guess's first. */
INLINE Marks mark_lone(const Lanes *guess, Lanes symbol, int own, const int length) {
    Marks marks = {0};
#pragma GCC unroll 8
    for (int place = length - 1; place >= 0; place--)
        marks = choose_marks((Lanes)(guess[place] == symbol), mark_of(place, length), marks);
    const Marks half = mark_of(own, length);
    return choose_marks((Lanes)(guess[own] == symbol), add_marks(half, half, all(BYTE_MOST)),
                        marks);
}

/* The secret's copies that are not hit match the guess's other copies, from the left. */
INLINE Marks mark_repeated(const Lanes *guess, Lanes symbol, unsigned places, const int length) {
    Lanes spare = {0};
    for (unsigned left = places; left; left &= left - 1)
        spare -= (Lanes)(guess[__builtin_ctz(left)] != symbol);
    Marks marks = {0};
#pragma GCC unroll 8
    for (int place = 0; place < length; place++) {
        const Lanes here = (Lanes)(guess[place] == symbol);
        const Lanes hit = here & all(-(int)(places >> place & 1));
        const Lanes matched = here & ~hit & (Lanes)(spare != 0);
        spare += matched;
        marks = add_marks(add_marks(marks, mark_of(place, length), hit), mark_of(place, length),
                          hit | matched);
    }
    return marks;
}

/* Joins the two sums in 16 bits, first for the even lanes and then for the odd ones. */
INLINE void store_marks(Marks marks, Lanes *low, Lanes *high, const int length) {
    typedef uint16_t Pairs __attribute__((vector_size(LANES)));
    if (length <= MARKS_IN_A_BYTE) {
        *low = marks.last;
        return;
    }
    const Pairs even = ((Pairs)marks.first & 0xff) * BYTE_OF_MARKS + ((Pairs)marks.last & 0xff);
    const Pairs odd = ((Pairs)marks.first >> 8) * BYTE_OF_MARKS + ((Pairs)marks.last >> 8);
    *low = (Lanes)((even & 0xff) | odd << 8);
    *high = (Lanes)(even >> 8 | (odd & 0xff00));
}

INLINE void score_by_places(const Spelling *guesses, const Code *secrets, int count,
                            uint8_t *replies, size_t stride, const int length) {
    const Spelling spelling = *guesses;
    const bool wide = length > MARKS_IN_A_BYTE;
    Spots spots;
    list_spots(secrets, count, &spots, length);
    Lanes lasts[SCORED_TOGETHER * MAX_LENGTH + 1];
    Lanes firsts[SCORED_TOGETHER * MAX_LENGTH + 1];
    lasts[0] = firsts[0] = all(0);
    for (size_t column = 0; column < spelling.width; column += LANES) {
        Lanes guess[MAX_LENGTH];
        load_guesses(&spelling, column, guess, length);
        for (int spot = 1; spot < spots.count; spot++) {
            const Lanes symbol = all(spots.symbols[spot]);
            const unsigned places = spots.places[spot];
            const Marks marks = places & (places - 1)
                                    ? mark_repeated(guess, symbol, places, length)
                                    : mark_lone(guess, symbol, __builtin_ctz(places), length);
            lasts[spot] = marks.last;
            if (wide)
                firsts[spot] = marks.first;
        }
        for (int i = 0; i < count; i++) {
            Marks sum = {0};
#pragma GCC unroll 8
            for (int place = 0; place < length; place++) {
                sum.last += lasts[spots.at[i][place]];
                if (wide)
                    sum.first += firsts[spots.at[i][place]];
            }
            Lanes *low = (Lanes *)(replies + i * stride + column);
            store_marks(sum, low, low + spelling.width / LANES, length);
        }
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
    else
        score_by_places(guesses, secrets, count, replies, stride, length);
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
