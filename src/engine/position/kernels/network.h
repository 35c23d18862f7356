/* Counts the parts of each guess where replies take one byte. Batcher's bitonic network sorts each
 * guess's replies in its own lane, which puts the secrets of a part side by side. Its work grows
 * little faster than the number of secrets, where comparing them in pairs takes the square. */

/* A group of rows is worked on in registers. Its steps are written out, since compilers do not
 * reliably unroll a loop over them. */
enum { NETWORK_GROUP = 16, NO_REPLY = UINT8_MAX };

INLINE void put_in_order(Lanes *low, Lanes *high) {
    const Lanes less = smaller(*low, *high);
    *high = larger(*low, *high);
    *low = less;
}

INLINE void odd_even_step(Lanes *group, const int run, const int step) {
#pragma GCC unroll 16
    for (int i = 0; i < NETWORK_GROUP; i++)
        if (step && (i ^ (i + step)) < 2 * run && !(i & step) == (step == run))
            put_in_order(&group[i], &group[i + step]);
}

INLINE void odd_even_merge(Lanes *group, const int run) {
    odd_even_step(group, run, run);
    odd_even_step(group, run, run / 2);
    odd_even_step(group, run, run / 4);
    odd_even_step(group, run, run / 8);
}

/* Batcher's other network, the odd-even merge, takes fewer steps but suits only a whole group. */
INLINE void sort_group(Lanes *group) {
    odd_even_merge(group, 1);
    odd_even_merge(group, 2);
    odd_even_merge(group, 4);
    odd_even_merge(group, 8);
}

INLINE void load_sorted_groups(const uint8_t *const *sources, int count, size_t column,
                               Lanes *rows) {
    for (int start = 0; start < count; start += NETWORK_GROUP) {
        Lanes group[NETWORK_GROUP];
#pragma GCC unroll 16
        for (int i = 0; i < NETWORK_GROUP; i++) {
            group[i] = *(const Lanes *)(sources[start + i] + column);
            __builtin_prefetch(sources[start + i] + column + ROW_ALIGNMENT);
        }
        sort_group(group);
#pragma GCC unroll 16
        for (int i = 0; i < NETWORK_GROUP; i++)
            rows[start + i] = group[i];
    }
}

INLINE void bitonic_step(Lanes *group, const int size, const int step, const bool mirrored) {
#pragma GCC unroll 16
    for (int i = 0; i < NETWORK_GROUP; i++)
        if (step && i < size && !(i & step))
            put_in_order(&group[i], &group[mirrored ? size - 1 - i : i + step]);
}

/* Each step of a merge orders the halves of the last one's. The first pairs them as in a mirror. */
INLINE void halve_group(Lanes *group, const int size, const bool mirrored) {
    bitonic_step(group, size, size / 2, mirrored);
    bitonic_step(group, size, size / 4, false);
    bitonic_step(group, size, size / 8, false);
    bitonic_step(group, size, size / 16, false);
}

/* As many steps over `span` rows as groups of this size take. */
INLINE void halve_rows(Lanes *rows, int span, const int size, const bool mirrored) {
    const ptrdiff_t stride = span / size;
    for (Lanes *low = rows, *high = rows + stride - 1; low < rows + stride; low++, high--) {
        Lanes group[NETWORK_GROUP];
#pragma GCC unroll 16
        for (int i = 0; i < size; i++)
            group[i] = (mirrored && i >= size / 2 ? high : low)[i * stride];
        halve_group(group, size, mirrored);
#pragma GCC unroll 16
        for (int i = 0; i < size; i++)
            (mirrored && i >= size / 2 ? high : low)[i * stride] = group[i];
    }
}

/* How often a row differs from the one before it, modulo 256. */
INLINE Lanes count_changes(const Lanes *rows, int count) {
    Lanes same = {0};
#pragma GCC unroll 8
    for (int i = 1; i < count; i++)
        same = count_equal(same, rows[i - 1], rows[i]);
    return all(count - 1) - same;
}

/* Merges sorted runs into runs of `span`. The rows from `count` on are padding, which holds
 * NO_REPLY and does not move. The last merge is skipped if no guess can have more than `few_parts`,
 * even when the parts of its two runs are added up. */
INLINE bool merge_runs(Lanes *rows, int count, Lanes few_parts, const int span) {
    enum { SQUARE = NETWORK_GROUP * NETWORK_GROUP };
    if (span / 2 < count && count <= span && count - 1 <= BYTE_MOST &&
        !above(plus(count_changes(rows, count), all(2)), few_parts))
        return false;
    for (int start = 0; start + span / 2 < count; start += span) {
        const int end = min_int(start + span, count);
        halve_rows(rows + start, span, span / (span > SQUARE ? SQUARE : NETWORK_GROUP), true);
        for (int next = start; span > SQUARE && next < end; next += SQUARE)
            halve_rows(rows + next, SQUARE, NETWORK_GROUP, false);
        for (int next = start; next < end; next += NETWORK_GROUP)
            halve_rows(rows + next, NETWORK_GROUP, NETWORK_GROUP, false);
    }
    return true;
}

KERNEL size_t sift_by_parts(const Slice *slice, int least_parts, size_t column, Sifted *sifted) {
    const Lanes few_parts = all(max_int(0, min_int(least_parts - 1, BYTE_MOST)));
    /* Copies of the last secret fill its group, and add no part. */
    const int count = (slice->count + NETWORK_GROUP - 1) / NETWORK_GROUP * NETWORK_GROUP;
    const uint8_t *sources[MOST_IN_NETWORK];
    for (int i = 0; i < count; i++)
        sources[i] = slice->replies + slice->rows[min_int(i, slice->count - 1)] * slice->stride;
    Lanes rows[MOST_IN_NETWORK];
    for (int i = count; i & (i - 1); i++)
        rows[i] = all(NO_REPLY);
    for (sifted->passed = 0; !sifted->passed && column < slice->width; column += LANES) {
        load_sorted_groups(sources, count, column, rows);
        if (!(merge_runs(rows, count, few_parts, 32) && merge_runs(rows, count, few_parts, 64) &&
              merge_runs(rows, count, few_parts, 128) && merge_runs(rows, count, few_parts, 256) &&
              merge_runs(rows, count, few_parts, MOST_IN_NETWORK)))
            continue;
        const Lanes parts = count_changes(rows, count) + 1;
        sifted->column = column;
        sifted->passed = above(parts, few_parts);
        for (int lane = 0; sifted->passed && lane < LANES; lane++)
            sifted->losses[lane] = slice->count - parts[lane];
    }
    return column;
}
