/* The sift for rules with too many replies for a bit mask. It compares the replies of secrets in
 * pairs, four secrets at a time against all the others. It leaves a vector once every guess in it
 * is over the limit, which usually takes only a few secrets. */
enum { GROUP = 4 };

typedef struct {
    Lanes low;
    Lanes high; /* only where replies take two bytes */
} WideLanes;

/* Zero where the replies are equal. */
INLINE Lanes difference(const WideLanes *left, const WideLanes *right, const bool wide) {
    return wide ? (left->low ^ right->low) | (left->high ^ right->high) : left->low ^ right->low;
}

INLINE WideLanes load_wide(const Slice *slice, int index, size_t column, const bool wide) {
    const Lanes low = load(slice, index, column);
    return (WideLanes){low, wide ? load(slice, index, column + slice->high) : low};
}

INLINE void compare_with(const WideLanes *group, const Slice *slice, size_t column, int start,
                         int end, Lanes *least, const bool wide) {
    for (int other = start; other < end; other++) {
        const WideLanes replies = load_wide(slice, other, column, wide);
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++)
            least[i] = smaller(least[i], difference(&group[i], &replies, wide));
    }
}

INLINE Lanes losses_of(const Slice *slice, const Sieve *sieve, size_t column, const bool wide,
                       const Goal goal) {
    Lanes losses = {0};
    for (int start = 0; start < slice->count && above(losses, all((int)sieve->limit)) != ALL_LANES;
         start += GROUP) {
        const int size = min_int(GROUP, slice->count - start);
        WideLanes group[GROUP];
        Lanes least[GROUP];
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++) {
            group[i] = load_wide(slice, start + min_int(i, size - 1), column, wide);
            least[i] = all(BYTE_MOST);
            prefetch(slice, start + min_int(i, size - 1), column + (size_t)4 * ROW_ALIGNMENT);
        }
        compare_with(group, slice, column, 0, start, least, wide);
        if (goal == GOAL_IDENTIFY)
            compare_with(group, slice, column, start + GROUP, slice->count, least, wide);
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i++) {
#pragma GCC unroll 4
            for (int other = 0; other < GROUP; other++)
                if (other < i || (goal == GOAL_IDENTIFY && other > i && other < size))
                    least[i] = smaller(least[i], difference(&group[i], &group[other], wide));
            if (i >= size)
                continue;
            const Lanes lost = (Lanes)(least[i] == 0);
            losses = plus(losses, lost & all((int)sieve->weights[start + i]));
        }
    }
    return losses;
}

INLINE size_t sift_goal(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted,
                        const bool wide, const Goal goal) {
    for (sifted->passed = 0; !sifted->passed && column < slice->width; column += LANES) {
        const Lanes losses = losses_of(slice, sieve, column, wide, goal);
        sifted->column = column;
        sifted->passed = above(losses, all((int)sieve->limit)) ^ ALL_LANES;
        for (int lane = 0; sifted->passed && lane < LANES; lane++)
            sifted->losses[lane] = losses[lane];
    }
    return column;
}
