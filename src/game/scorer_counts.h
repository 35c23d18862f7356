/* Hits and blows for a vector of guesses at a time. scorer.c includes this once for each width of
 * vector, with LANES, TARGET and NAMED defined. */

typedef int8_t NAMED(Lanes) __attribute__((vector_size(LANES), aligned(1), may_alias));
#define Vector NAMED(Lanes)

/* For the guesses from `from` up to `to`. A true comparison is -1. The k-th match adds k, which
 * sums to the numbering of `Reply`. */
TARGET INLINED void NAMED(score_counts)(const Scorer *scorer, Code secret, int length, int from,
                                        int to, int8_t *replies) {
    const Vector counted = (Vector){0} - (int8_t)(scorer->rules.replies == REPLIES_COUNTS);
    const int8_t *places[MAX_LENGTH];
    const int8_t *counts[MAX_LENGTH];
    Vector symbols[MAX_LENGTH];
    Vector earlier[MAX_LENGTH];
#pragma GCC unroll 6
    for (int place = 0; place < length; place++) {
        const int symbol = code_symbol(secret, place);
        int copies = 0;
        for (int other = 0; other < place; other++)
            copies += code_symbol(secret, other) == symbol;
        places[place] = scorer->rows + place_row(scorer, place);
        counts[place] = scorer->rows + count_row(scorer, symbol);
        symbols[place] = (Vector){0} + (int8_t)symbol;
        earlier[place] = (Vector){0} + (int8_t)copies;
    }
    for (int at = from; at < to; at += LANES) {
        Vector hits = {0};
        Vector matched = {0};
        Vector sum = {0};
#pragma GCC unroll 6
        for (int place = 0; place < length; place++) {
            const Vector match = *(const Vector *)(counts[place] + at) > earlier[place];
            matched -= match;
            sum += matched & match;
            hits -= *(const Vector *)(places[place] + at) == symbols[place];
        }
        *(Vector *)(replies + at - from) = hits + (sum & counted);
    }
}

TARGET INLINED void NAMED(score_batch)(int length, const Scorer *scorer, const Code *secrets,
                                       const int *picks, int count, Batch rows) {
    for (int i = 0; i < count; i++)
        NAMED(score_counts)(scorer, secrets[picks[i]], length, 0, scorer->width, rows[i]);
}

TARGET static void NAMED(tally)(const Scorer *scorer, const Code *secrets, const int *picks,
                                int count, PartSizes tally) {
    _Alignas(ROW_ALIGNMENT) Batch rows;
    _Alignas(ROW_ALIGNMENT) int8_t sizes[TALLY_WIDTH];
    const int width = scorer->width;
    for (int start = 0; start < count; start += BATCH) {
        const int batch = count - start < BATCH ? count - start : BATCH;
        WITH_CONSTANT_LENGTH(scorer->rules.length, NAMED(score_batch), scorer, secrets,
                             picks + start, batch, rows)
        for (int reply = 0; reply <= reply_win(scorer->rules); reply++) {
            const Vector wanted = (Vector){0} + (int8_t)reply;
            for (int at = 0; at < width; at += LANES) {
                Vector size = {0};
#pragma GCC unroll 4
                for (int i = 0; i < batch; i++)
                    size -= *(const Vector *)(rows[i] + at) == wanted;
                *(Vector *)(sizes + at) = size;
            }
            for (int at = 0; at < width; at++)
                tally[reply][at] = (start ? tally[reply][at] : 0) + (uint8_t)sizes[at];
        }
    }
}

#undef Vector
#undef LANES
#undef TARGET
#undef NAMED
