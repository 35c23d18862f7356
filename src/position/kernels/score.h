/* The replies of one secret to a vector of guesses at a time. A true comparison is all ones, so
 * subtracting it counts. */

typedef uint8_t UnalignedLanes __attribute__((vector_size(LANES), aligned(1), may_alias));

/* Marks the places of the guesses. One that is no hit is matched if the secret has more unmatched
 * copies of its symbol than the guess has to the left of it. */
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

/* A digit in base 3 for each place. The last five fit a byte, and so do those before them. The two
 * are joined in sixteen bits, for the even lanes and for the odd ones. */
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

/* The secret's k-th copy of a symbol is matched if the guess has k copies or more. The n-th match
 * adds n, which sums to the numbering of `Reply`. */
INLINE Lanes score_counts(const Lanes *guess, const Lanes *secret, const Lanes *earlier_copies,
                          const ReplyKind kind, const int length) {
    typedef int8_t Signed __attribute__((vector_size(LANES)));
    Lanes reply = {0};
    Lanes matches = {0};
#pragma GCC unroll 8
    for (int place = 0; place < length; place++) {
        reply = count_equal(reply, guess[place], secret[place]);
        if (kind == REPLIES_HITS)
            continue;
        Lanes copies = {0};
#pragma GCC unroll 8
        for (int other = 0; other < length; other++)
            copies = count_equal(copies, guess[other], secret[place]);
        const Lanes matched = (Lanes)((Signed)copies > (Signed)earlier_copies[place]);
        matches -= matched;
        reply += matches & matched;
    }
    return reply;
}

INLINE void score_length(const Spelling *guesses, Code code, uint8_t *replies, const ReplyKind kind,
                         const int length) {
    const Spelling spelling = *guesses;
    Lanes secret[MAX_LENGTH];
    Lanes earlier_copies[MAX_LENGTH];
    for (int place = 0; place < length; place++) {
        int copies = 0;
        for (int other = 0; other < place; other++)
            copies += code_symbol(code, other) == code_symbol(code, place);
        secret[place] = all(code_symbol(code, place));
        earlier_copies[place] = all(copies);
    }
    for (size_t at = 0; at < spelling.width; at += LANES) {
        Lanes guess[MAX_LENGTH];
#pragma GCC unroll 8
        for (int place = 0; place < length; place++)
            guess[place] =
                *(const UnalignedLanes *)(spelling.symbols + place * spelling.stride + at);
        Lanes *low = (Lanes *)(replies + at);
        if (kind == REPLIES_PLACES)
            score_places(guess, secret, low, low + spelling.width / LANES, length);
        else
            *low = score_counts(guess, secret, earlier_copies, kind, length);
    }
}

/* The usual lengths get loops of their own, which unroll. */
INLINE void score_kind(const Spelling *guesses, Code secret, int length, uint8_t *replies,
                       const ReplyKind kind) {
    if (length == 4)
        score_length(guesses, secret, replies, kind, 4);
    else if (length == 5)
        score_length(guesses, secret, replies, kind, 5);
    else if (length == 6)
        score_length(guesses, secret, replies, kind, 6);
    else if (length == 7)
        score_length(guesses, secret, replies, kind, 7);
    else if (length == 8)
        score_length(guesses, secret, replies, kind, 8);
    else
        score_length(guesses, secret, replies, kind, min_int(length, MAX_LENGTH));
}

KERNEL void score_row(const Spelling *guesses, Code secret, Rules rules, uint8_t *replies) {
    if (rules.replies == REPLIES_COUNTS)
        score_kind(guesses, secret, rules.length, replies, REPLIES_COUNTS);
    else if (rules.replies == REPLIES_HITS)
        score_kind(guesses, secret, rules.length, replies, REPLIES_HITS);
    else
        score_kind(guesses, secret, rules.length, replies, REPLIES_PLACES);
}
