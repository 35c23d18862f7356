/* Turns no guess away, so that plain code prices them all. */
#include <string.h>

#include "engine/search/sieve/sifter.h"

static void start(Sifter *sifter, Total most) {
    (void)most;
    memset(sifter->sifted.losses, 0, sizeof sifter->sifted.losses);
}

static uint32_t own_limit(const Sifter *sifter, Total limit) {
    (void)sifter;
    (void)limit;
    return 0;
}

static size_t sift(Sifter *sifter) {
    if (sifter->end == sifter->slice.width)
        return sifter->end;
    sifter->sifted.column = sifter->end;
    sifter->sifted.passed = UINT64_MAX;
    return sifter->end + ROW_ALIGNMENT;
}

const SiftMethod PASS_ALL = {start, own_limit, sift};
