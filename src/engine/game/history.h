#pragma once

#include "engine/game/rules.h"

/* How many of eight bytes are not zero. */
static inline int nonzero_bytes(uint64_t word) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t tops = ((word & 0x7f * ones) + 0x7f * ones) | word;
    return (int)((tops >> 7 & ones) * ones >> 56);
}

/* Whether `secret` would have given every one of these replies. Most codes are ruled out by their
 * hits alone, which take far less time to count than a whole reply. */
static inline bool history_fits(const Step *steps, int count, Code secret, Rules rules) {
    for (int i = 0; i < count; i++) {
        const Code differences = steps[i].guess ^ secret;
        const int misses =
            nonzero_bytes((uint64_t)(differences >> 64)) + nonzero_bytes((uint64_t)differences);
        if (rules.length - misses != hits_told(steps[i].reply, rules))
            return false;
    }
    for (int i = 0; i < count; i++)
        if (score(steps[i].guess, secret, rules) != steps[i].reply)
            return false;
    return true;
}
