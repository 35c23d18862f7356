/* The sift for rules whose replies fit a bit mask. A first pass counts the secrets that each guess
 * keeps. Only if some guess keeps enough does a second pass add up the weights of the lost ones, in
 * 32 bits. */

/* Sum k holds the lanes k, k + 4, k + 8... */
typedef uint32_t Sums __attribute__((vector_size(LANES)));

INLINE uint64_t keeping_enough(const Sightings *sightings, const Sieve *sieve, const int planes,
                               const Goal goal) {
    Lanes parts = {0};
    const Lanes alone = score_sightings(sightings, all(0), &parts, planes, GOAL_IDENTIFY);
    return ~above(all(sieve->least_kept), goal == GOAL_HIT ? parts : alone) & ALL_LANES;
}

INLINE void weigh_losses(const Slice *slice, const Sieve *sieve, size_t column, Sightings sightings,
                         Sums sums[4], const int planes, const Goal goal) {
    for (int i = 0; i < slice->count; i++) {
        Lanes shared = {0};
#pragma GCC unroll 4
        for (int plane = 0; plane < planes; plane++) {
            const Lanes bit = one_hot(load(slice, i, column), plane, planes);
            shared |= bit & (goal == GOAL_HIT ? sightings.seen : sightings.twice)[plane];
            sightings.seen[plane] |= bit;
        }
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            sums[k] += (Sums)(((Sums)shared & 0xffU << 8 * k) != 0) & sieve->weights[i];
    }
}

INLINE size_t weigh_planes(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted,
                           const int planes, const Goal goal) {
    for (sifted->passed = 0; !sifted->passed && column < slice->width; column += LANES) {
        const Sightings sightings = sight_all(slice, column, planes);
        const uint64_t hopeful = keeping_enough(&sightings, sieve, planes, goal);
        if (!hopeful)
            continue;
        Sums sums[4] = {0};
        weigh_losses(slice, sieve, column, goal == GOAL_HIT ? (Sightings){0} : sightings, sums,
                     planes, goal);
        Sums passing = {0};
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            passing |= (Sums)(sums[k] <= sieve->limit) & 0xffU << 8 * k;
        sifted->column = column;
        sifted->passed = hopeful & above((Lanes)passing, all(0));
        for (int lane = 0; sifted->passed && lane < LANES; lane++)
            sifted->losses[lane] = sums[lane % 4][lane / 4];
    }
    if (sifted->passed && sieve->wants_sizes) {
        Lanes sizes[8 * MAX_PLANES];
        count_parts(slice, sifted->column, 0, slice->count, sizes, 8 * planes);
        for (int reply = 0; reply <= slice->win; reply++)
            __builtin_memcpy(sifted->sizes[reply], &sizes[reply], LANES);
    }
    return column;
}

INLINE size_t weigh_goal(const Slice *slice, const Sieve *sieve, size_t column, Sifted *sifted,
                         const Goal goal) {
    return slice->win < 16 ? weigh_planes(slice, sieve, column, sifted, 2, goal)
                           : weigh_planes(slice, sieve, column, sifted, 4, goal);
}
