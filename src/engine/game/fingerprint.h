/* A 128-bit name for a set of codes: the sum of its codes' hashes, so that order does not matter.
 * Checkpoints store these, so the hash must never change. */
#pragma once

#include "engine/game/code.h"

typedef struct {
    uint64_t low;
    uint64_t high;
} Fingerprint;

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

#define GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

/* A number of 2^48 or more gives a fingerprint that no code of up to six places has. */
static inline Fingerprint fingerprint_of_number(uint64_t number) {
    const uint64_t low = scramble(number + GOLDEN_GAMMA);
    return (Fingerprint){low, scramble(low + GOLDEN_GAMMA)};
}

/* A code with zeros after its sixth place is hashed as a number of six bytes. Longer codes are
 * mixed by steps that can each be undone, so no two of them have the same hash. */
static inline Fingerprint fingerprint_of(Code code) {
    const uint64_t first = (uint64_t)(code >> 64);
    const uint64_t second = (uint64_t)code;
    if (!(first << 48 | second))
        return fingerprint_of_number(first >> 16);
    const uint64_t mixed = scramble(first + GOLDEN_GAMMA);
    const uint64_t low = scramble(mixed + second);
    return (Fingerprint){low, scramble(mixed + 3 * low)};
}

static inline Fingerprint fingerprint_add(Fingerprint left, Fingerprint right) {
    return (Fingerprint){left.low + right.low, left.high + right.high};
}

static inline bool fingerprint_equal(Fingerprint left, Fingerprint right) {
    return left.low == right.low && left.high == right.high;
}
