/* Plain vector C, for any CPU with sixteen-byte vectors. */
#include "engine/position/kernels/kernel.h"

#define KERNEL static
#define INLINE __attribute__((always_inline)) inline KERNEL
#define ALL_LANES UINT16_MAX

enum { LANES = 16, SPARE_REGISTERS = 8 };
typedef uint8_t Lanes __attribute__((vector_size(LANES)));
typedef uint64_t Words __attribute__((vector_size(LANES)));

INLINE Lanes either(Lanes condition, Lanes yes, Lanes no) {
    return (yes & condition) | (no & ~condition);
}

/* Compilers turn these loops into one instruction. gcc 14 then wrongly finds lanes unset. */
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
INLINE Lanes larger(Lanes left, Lanes right) {
    for (int lane = 0; lane < LANES; lane++)
        left[lane] = left[lane] > right[lane] ? left[lane] : right[lane];
    return left;
}

INLINE Lanes smaller(Lanes left, Lanes right) {
    for (int lane = 0; lane < LANES; lane++)
        left[lane] = left[lane] < right[lane] ? left[lane] : right[lane];
    return left;
}
#pragma GCC diagnostic pop

INLINE Lanes minus(Lanes left, Lanes right) {
    return larger(left, right) - right;
}

INLINE Lanes plus(Lanes left, Lanes right) {
    return smaller(left, ~right) + right;
}

/* Gives each lane its own bit; the multiplication then sums a word's bytes into its top one. */
INLINE uint64_t lane_bits(Lanes condition) {
    const Lanes bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t ones = UINT64_C(0x0101010101010101);
    Words words = (Words)(condition & bits);
    return words[0] * ones >> 56 | words[1] * ones >> 56 << 8;
}

INLINE uint64_t equal(Lanes left, Lanes right) {
    return lane_bits((Lanes)(left == right));
}

INLINE uint64_t above(Lanes left, Lanes right) {
    return lane_bits((Lanes)(left > right));
}

INLINE Lanes one_hot(Lanes replies, const int plane, const int planes) {
    (void)planes;
#ifdef __aarch64__
    Lanes bit = ((Lanes){0} + 1) << (replies & 7);
#else
    /* SSE2 cannot shift each byte by its own amount. */
    Lanes bit = (replies & 1) + 1;
    bit = either((Lanes)((replies & 2) == 0), bit, (Lanes)((Words)bit << 2));
    bit = either((Lanes)((replies & 4) == 0), bit, (Lanes)((Words)bit << 4));
#endif
    return bit & (Lanes)((replies & 24) == (uint8_t)(8 * plane));
}

INLINE Lanes bit_counts(Lanes bits) {
    bits -= bits >> 1 & 0x55;
    bits = (bits & 0x33) + (bits >> 2 & 0x33);
    return (bits & 15) + (bits >> 4);
}

#include "engine/position/kernels/two_operands.h"

#include "engine/position/kernels/template.h"

const Kernel PORTABLE_KERNEL = KERNEL_NAMED("portable");
