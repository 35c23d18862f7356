/* A kernel adds up the weight that each guess loses. The weights are rounded down to fit its lanes,
 * which are words where replies are few and otherwise bytes, so it never overstates a loss. */
#include "engine/search/sieve/sifter.h"

static void start(Sifter *sifter, Total most) {
    const Position *position = sifter->position;
    const Total *weights = position->table->weights;
    const Total sum = sifter->weighted ? position->weight : position->count;
    const bool few = has_few_replies(position_game(position)->rules);
    const Total top = few ? UINT32_MAX : BYTE_MOST;
    sifter->unit = (few ? sum : most) / (top - 1) + 1;
    sifter->most = min_total(most, sum);
    for (int i = 0; i < position->count; i++)
        sifter->sieve.weights[i] = (uint32_t)min_total(
            (sifter->weighted ? weights[position->rows[i]] : 1) / sifter->unit, top);
}

static uint32_t own_limit(const Sifter *sifter, Total limit) {
    return (uint32_t)(min_total(limit, sifter->most) / sifter->unit);
}

static size_t sift(Sifter *sifter) {
    return sifter->position->table->kernel->sift(&sifter->slice, &sifter->sieve, sifter->end,
                                                 &sifter->sifted);
}

const SiftMethod BY_LOSS = {start, own_limit, sift};
