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

/* Most vectors are given up after the first few secrets. */
INLINE bool separates_in(const Slice *slice, const bool wide) {
    for (size_t column = 0; column < slice->width; column += LANES) {
        Lanes least = all(BYTE_MOST);
        for (int start = 0; start < slice->count && above(least, all(0)); start += GROUP) {
            const int first = max_int(0, min_int(start, slice->count - GROUP));
            WideLanes group[GROUP];
            Lanes leasts[GROUP];
#pragma GCC unroll 4
            for (int i = 0; i < GROUP; i++) {
                group[i] = load_wide(slice, min_int(first + i, slice->count - 1), column, wide);
                leasts[i] = least;
#pragma GCC unroll 4
                for (int other = 0; other < GROUP; other++)
                    if (other < i && i < slice->count)
                        leasts[i] = smaller(leasts[i], difference(&group[i], &group[other], wide));
            }
            compare_with(group, slice, column, 0, first, leasts, wide);
            least = smaller(smaller(leasts[0], leasts[1]), smaller(leasts[2], leasts[3]));
        }
        if (above(least, all(0)))
            return true;
    }
    return false;
}

KERNEL bool separates(const Slice *slice) {
    return slice->high ? separates_in(slice, true) : separates_in(slice, false);
}

INLINE int least_largest_in(const Slice *slice, int least, int enough, const bool wide) {
    for (size_t column = 0; column < slice->width && least > enough; column += LANES) {
        Lanes largest = {0};
        for (int first = 0; first < slice->count && above(all(least), largest); first++) {
            const WideLanes replies = load_wide(slice, first, column, wide);
            Lanes size = all(1);
            for (int other = first + 1; other < slice->count; other++) {
                const WideLanes others = load_wide(slice, other, column, wide);
                size = count_equal(size, difference(&replies, &others, wide), all(0));
            }
            largest = larger(largest, size);
        }
        int most_left_out = slice->count - least;
        raise_to_largest(all(slice->count) - largest, &most_left_out);
        least = slice->count - most_left_out;
    }
    return least;
}

KERNEL int least_largest(const Slice *slice, int least, int enough) {
    return slice->high ? least_largest_in(slice, least, enough, true)
                       : least_largest_in(slice, least, enough, false);
}
