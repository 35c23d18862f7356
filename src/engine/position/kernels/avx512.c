#include "engine/position/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL __attribute__((target("avx512bw"))) static
#define INLINE __attribute__((always_inline)) inline KERNEL
#define ALL_LANES UINT64_MAX

enum { LANES = 64, SPARE_REGISTERS = 20 };
typedef uint8_t Lanes __attribute__((vector_size(LANES)));

/* The first eight or the last eight of sixteen entries; an index of 128 or more gives 0. */
INLINE Lanes look_up(uint64_t first, uint64_t last, Lanes index) {
    __m128i table = _mm_set_epi64x((long long)last, (long long)first);
    return (Lanes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), (__m512i)index);
}

INLINE Lanes larger(Lanes left, Lanes right) {
    return (Lanes)_mm512_max_epu8((__m512i)left, (__m512i)right);
}

INLINE Lanes smaller(Lanes left, Lanes right) {
    return (Lanes)_mm512_min_epu8((__m512i)left, (__m512i)right);
}

INLINE Lanes minus(Lanes left, Lanes right) {
    return (Lanes)_mm512_subs_epu8((__m512i)left, (__m512i)right);
}

INLINE Lanes plus(Lanes left, Lanes right) {
    return (Lanes)_mm512_adds_epu8((__m512i)left, (__m512i)right);
}

INLINE uint64_t equal(Lanes left, Lanes right) {
    return _mm512_cmpeq_epi8_mask((__m512i)left, (__m512i)right);
}

INLINE uint64_t above(Lanes left, Lanes right) {
    return _mm512_cmpgt_epu8_mask((__m512i)left, (__m512i)right);
}

INLINE Lanes majority(Lanes one, Lanes two, Lanes three) {
    return (Lanes)_mm512_ternarylogic_epi64((__m512i)one, (__m512i)two, (__m512i)three, 0xe8);
}

INLINE Lanes carry_of(Lanes one, Lanes two, Lanes three) {
    return majority(one, two, three);
}

INLINE Lanes any_of(Lanes one, Lanes two, Lanes three) {
    return (Lanes)_mm512_ternarylogic_epi64((__m512i)one, (__m512i)two, (__m512i)three, 0xfe);
}

INLINE Lanes count_equal(Lanes count, Lanes left, Lanes right) {
    return (Lanes)_mm512_mask_add_epi8((__m512i)count, equal(left, right), (__m512i)count,
                                       _mm512_set1_epi8(1));
}

#include "engine/position/kernels/shuffles.h"
#include "engine/position/kernels/template.h"

const Kernel AVX512_KERNEL = KERNEL_NAMED("avx512");
#endif
