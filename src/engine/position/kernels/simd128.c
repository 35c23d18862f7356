/* WebAssembly's vectors. */
#include "engine/position/kernels/kernel.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define KERNEL static
#define INLINE __attribute__((always_inline)) inline KERNEL
#define ALL_LANES UINT16_MAX

enum { LANES = 16, SPARE_REGISTERS = 8 };
typedef uint8_t Lanes __attribute__((vector_size(LANES)));

/* The first eight or the last eight of sixteen entries; a higher index gives 0. */
INLINE Lanes look_up(uint64_t first, uint64_t last, Lanes index) {
    return (Lanes)wasm_i8x16_swizzle(wasm_u64x2_make(first, last), (v128_t)index);
}

INLINE Lanes larger(Lanes left, Lanes right) {
    return (Lanes)wasm_u8x16_max((v128_t)left, (v128_t)right);
}

INLINE Lanes smaller(Lanes left, Lanes right) {
    return (Lanes)wasm_u8x16_min((v128_t)left, (v128_t)right);
}

INLINE Lanes minus(Lanes left, Lanes right) {
    return (Lanes)wasm_u8x16_sub_sat((v128_t)left, (v128_t)right);
}

INLINE Lanes plus(Lanes left, Lanes right) {
    return (Lanes)wasm_u8x16_add_sat((v128_t)left, (v128_t)right);
}

INLINE uint64_t equal(Lanes left, Lanes right) {
    return wasm_i8x16_bitmask((v128_t)(left == right));
}

INLINE uint64_t above(Lanes left, Lanes right) {
    return wasm_i8x16_bitmask((v128_t)(left > right));
}

INLINE Lanes one_hot(Lanes replies, const int plane, const int planes) {
    (void)planes;
    return look_up(UINT64_C(0x8040201008040201), 0, replies - (uint8_t)(8 * plane));
}

INLINE Lanes bit_counts(Lanes bits) {
    return (Lanes)wasm_i8x16_popcnt((v128_t)bits);
}

#include "engine/position/kernels/two_operands.h"

#include "engine/position/kernels/template.h"

const Kernel SIMD128_KERNEL = KERNEL_NAMED("simd128");
#endif
