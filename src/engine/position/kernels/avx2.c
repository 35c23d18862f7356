#include "engine/position/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL __attribute__((target("avx2"))) static
#define INLINE __attribute__((always_inline)) inline KERNEL
#define ALL_LANES UINT32_MAX

enum { LANES = 32, SPARE_REGISTERS = 8 };
typedef uint8_t Lanes __attribute__((vector_size(LANES)));

/* The first eight or the last eight of sixteen entries; an index of 128 or more gives 0. */
INLINE Lanes look_up(uint64_t first, uint64_t last, Lanes index) {
    __m128i table = _mm_set_epi64x((long long)last, (long long)first);
    return (Lanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), (__m256i)index);
}

INLINE Lanes larger(Lanes left, Lanes right) {
    return (Lanes)_mm256_max_epu8((__m256i)left, (__m256i)right);
}

INLINE Lanes smaller(Lanes left, Lanes right) {
    return (Lanes)_mm256_min_epu8((__m256i)left, (__m256i)right);
}

INLINE Lanes minus(Lanes left, Lanes right) {
    return (Lanes)_mm256_subs_epu8((__m256i)left, (__m256i)right);
}

INLINE Lanes plus(Lanes left, Lanes right) {
    return (Lanes)_mm256_adds_epu8((__m256i)left, (__m256i)right);
}

INLINE uint64_t equal(Lanes left, Lanes right) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(left == right));
}

INLINE uint64_t above(Lanes left, Lanes right) {
    return equal(larger(left, right), right) ^ ALL_LANES;
}

#include "engine/position/kernels/shuffles.h"
#include "engine/position/kernels/two_operands.h"

#include "engine/position/kernels/template.h"

const Kernel AVX2_KERNEL = KERNEL_NAMED("avx2");
#endif
