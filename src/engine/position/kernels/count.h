typedef uint64_t Words __attribute__((vector_size(LANES)));

/* Adds two more bits in each position to `sum`, and returns the carries. */
INLINE Lanes add_bits(Lanes *sum, Lanes one, Lanes other) {
    const Lanes carry = carry_of(one, other, *sum);
    *sum ^= one ^ other;
    return carry;
}

/* Exchanges, in every byte, bit i of vector j with bit j of vector i. */
INLINE void transpose_bits(Lanes vectors[8]) {
#pragma GCC unroll 3
    for (int step = 4; step > 0; step /= 2) {
        const Lanes low = all(step == 4 ? 0x0f : step == 2 ? 0x33 : 0x55);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            if (i & step)
                continue;
            const Lanes one = vectors[i];
            const Lanes other = vectors[i + step];
            vectors[i] = (one & low) | ((Lanes)((Words)other << step) & ~low);
            vectors[i + step] = ((Lanes)((Words)one >> step) & low) | (other & ~low);
        }
    }
}

/* Adds the bits of eight rows to counters that have a vector for each binary digit. */
INLINE void add_eight(Lanes digits[8], const Lanes bits[8]) {
    Lanes twos[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        twos[i] = add_bits(&digits[0], bits[2 * i], bits[2 * i + 1]);
    const Lanes fours = add_bits(&digits[1], twos[0], twos[1]);
    Lanes carry = add_bits(&digits[2], fours, add_bits(&digits[1], twos[2], twos[3]));
#pragma GCC unroll 5
    for (int digit = 3; digit < 8; digit++)
        carry = add_bits(&digits[digit], carry, all(0));
}

/* For each guess and reply, counts the secrets from `start` to `end`, at most 255 of them, that
 * give it. Carry-save adders count the eight replies of a plane at once, so `sizes` needs room for
 * a multiple of eight. */
INLINE void count_parts(const Slice *slice, size_t column, int start, int end, Lanes *sizes,
                        const int replies) {
    const int planes = (replies + 7) / 8;
#pragma GCC unroll 4
    for (int plane = 0; plane < planes; plane++) {
        Lanes digits[8] = {0};
        Lanes bits[8];
        int row = start;
        for (; row + 8 <= end; row += 8) {
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++) {
                if (!plane)
                    prefetch(slice, row + i, column + (size_t)2 * ROW_ALIGNMENT);
                bits[i] = one_hot(load(slice, row + i, column), plane, planes);
            }
            add_eight(digits, bits);
        }
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            bits[i] = row + i < end ? one_hot(load(slice, row + i, column), plane, planes) : all(0);
        add_eight(digits, bits);
        transpose_bits(digits);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            sizes[8 * plane + i] = digits[i];
    }
}

/* Adds those sizes to `totals`, which has a row of `stride` for each reply. */
INLINE void add_part_sizes(const Slice *slice, size_t column, int start, int end,
                           uint32_t *restrict totals, size_t stride, const int replies) {
    Lanes sizes[8 * MAX_PLANES];
    count_parts(slice, column, start, end, sizes, replies);
    for (int reply = 0; reply < replies; reply++)
        for (int lane = 0; lane < LANES; lane++)
            totals[reply * stride + lane] += ((const uint8_t *)&sizes[reply])[lane];
}

INLINE void count_replies(const Slice *slice, PartSizes sizes, const int replies) {
    for (size_t column = 0; column < slice->width; column += LANES)
        add_part_sizes(slice, column, 0, slice->count, (uint32_t *)sizes + column, COUNTED_TOGETHER,
                       replies);
}

/* Calls `function` with `counted_replies` as a constant. */
#define WITH_CONSTANT_REPLIES(slice, function, ...)                                                \
    ((slice)->win < REPLIES_OF_4   ? function(slice, __VA_ARGS__, REPLIES_OF_4)                    \
     : (slice)->win < REPLIES_OF_5 ? function(slice, __VA_ARGS__, REPLIES_OF_5)                    \
                                   : function(slice, __VA_ARGS__, FEW_REPLIES))

KERNEL void count_sizes(const Slice *slice, PartSizes sizes) {
    WITH_CONSTANT_REPLIES(slice, count_replies, sizes);
}

KERNEL bool keeps_within(const Slice *slice, const uint8_t limits[LIMITED_REPLIES]) {
    for (size_t column = 0; column < slice->width; column += LANES) {
        Lanes sizes[LIMITED_REPLIES];
        count_parts(slice, column, 0, slice->count, sizes, LIMITED_REPLIES);
        Lanes excess = {0};
#pragma GCC unroll 8
        for (int reply = 0; reply < LIMITED_REPLIES; reply++)
            excess |= minus(sizes[reply], all(limits[reply]));
        if (equal(excess, all(0)))
            return true;
    }
    return false;
}
