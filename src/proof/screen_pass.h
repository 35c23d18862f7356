/* The loop of screen.c, which includes this once for each width of vector, having defined
 * VECTOR_BYTES, SCREEN_PASS and its SCREEN_TARGET. Returns the most parts. */
SCREEN_TARGET static int SCREEN_PASS(const Pass *pass, uint16_t *floors) {
    /* A true comparison is -1. */
    typedef int8_t Bytes __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
    typedef uint8_t Counts __attribute__((vector_size(VECTOR_BYTES)));
    typedef uint16_t Pairs __attribute__((vector_size(VECTOR_BYTES)));
    enum { VECTORS = 2 };
    const Counts branches = (Counts){0} + pass->branches;
    const Counts capacity = (Counts){0} + pass->capacity;
    const Bytes finished = (Bytes){0} + (int8_t)pass->finished;
    const int size = pass->size;
    Counts most = {0};
    for (size_t at = 0; at < pass->width; at += VECTORS * sizeof(Bytes)) {
        Bytes replies[LARGEST][VECTORS] __attribute__((aligned(VECTOR_BYTES)));
        for (int i = 0; i < size; i++)
            for (int v = 0; v < VECTORS; v++)
                replies[i][v] = ((const Bytes *)(pass->rows[i] + at))[v];
        /* Sums need 16 bits: one vector for the low byte of each pair, one for the high. */
        Pairs low[VECTORS] = {0};
        Pairs high[VECTORS] = {0};
        Bytes parts[VECTORS] = {0};
        Bytes too_large[VECTORS] = {0};
        for (int i = 0; i < size; i++) {
            Counts rank[VECTORS] = {0};
            Bytes has_lighter[VECTORS] = {0};
            for (int other = 0; other < i; other++)
                for (int v = 0; v < VECTORS; v++)
                    rank[v] -= (Counts)(replies[other][v] == replies[i][v]);
            for (int other = i + 1; other < size && pass->uneven; other++)
                for (int v = 0; v < VECTORS; v++)
                    has_lighter[v] |= replies[other][v] == replies[i][v];
            for (int v = 0; v < VECTORS; v++) {
                const Bytes first = rank[v] == 0;
                Bytes left = ~(Bytes){0};
                Bytes step;
                if (pass->hit) {
                    left = replies[i][v] != finished;
                    step = 1 + first - left - (rank[v] > branches);
                } else {
                    /* Where all weigh the same, the second of a part can pay for the first. */
                    step =
                        1 + first -
                        (pass->uneven ? (Bytes)(first & has_lighter[v]) : (Bytes)(rank[v] == 1)) -
                        (rank[v] >= branches) - (rank[v] == branches);
                }
                low[v] += ((Pairs)step & 0xff) * pass->weights[i];
                high[v] += ((Pairs)step >> 8) * pass->weights[i];
                parts[v] -= first & left;
                too_large[v] |= (rank[v] >= capacity) & left;
            }
        }
        for (int v = 0; v < VECTORS; v++) {
            uint16_t sums[2][VECTOR_BYTES / 2];
            low[v] |= (Pairs)(((Pairs)too_large[v] & 0xff) != 0);
            high[v] |= (Pairs)(((Pairs)too_large[v] >> 8) != 0);
            memcpy(sums[HIGH_BYTE_FIRST], &low[v], sizeof(Pairs));
            memcpy(sums[!HIGH_BYTE_FIRST], &high[v], sizeof(Pairs));
            for (int pair = 0; pair < VECTOR_BYTES / 2; pair++) {
                *floors++ = sums[0][pair];
                *floors++ = sums[1][pair];
            }
            const Counts more = (Counts)((Counts)parts[v] > most);
            most = ((Counts)parts[v] & more) | (most & ~more);
        }
    }
    int branches_found = 0;
    for (int lane = 0; lane < VECTOR_BYTES; lane++)
        branches_found = most[lane] > branches_found ? most[lane] : branches_found;
    return branches_found;
}

#undef VECTOR_BYTES
#undef SCREEN_PASS
#undef SCREEN_TARGET
