/* Operations made of `look_up`, for the instruction sets that can shuffle bytes. */

INLINE Lanes one_hot(Lanes replies, const int plane, const int planes) {
    const uint64_t bits = UINT64_C(0x8040201008040201);
    /* A table has sixteen entries: replies outside its range are pushed to 128 or more. */
    Lanes index = planes <= 2 ? replies : plane < 2 ? replies + 112 : replies - 16;
    return plane % 2 ? look_up(0, bits, index) : look_up(bits, 0, index);
}

INLINE Lanes nibble_bit_counts(Lanes nibbles) {
    return look_up(UINT64_C(0x0302020102010100), UINT64_C(0x0403030203020201), nibbles);
}

INLINE Lanes bit_counts(Lanes bits) {
    return nibble_bit_counts(bits & 15) + nibble_bit_counts(bits >> 4);
}
