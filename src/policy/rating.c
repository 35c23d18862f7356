#include "policy/rating.h"

#include <math.h>
#include <stdlib.h>

/* The entropy of n secrets is log2(n) - sum(size * log2(size)) / n, so its cost is that sum, in
 * fixed point. Weighed parts have shares of the whole in place of sizes. */
static const double SIZE_UNIT = 0x1p40;
static const double SHARE_UNIT = 0x1p52;
static const double ENTROPY_TIE = 1e-9;

void set_split(const Game *game, SecretSet set, Code guess, int *sorted,
               int starts[MAX_REPLIES + 1]) {
    const int replies = reply_win(game->rules) + 1;
    for (int reply = 0; reply <= replies; reply++)
        starts[reply] = 0;
    for (int i = 0; i < set.count; i++)
        starts[score(guess, game->secrets[set.secrets[i]], game->rules)]++;
    for (int reply = 0; reply < replies; reply++)
        starts[reply + 1] += starts[reply];
    for (int i = set.count - 1; i >= 0; i--)
        sorted[--starts[score(guess, game->secrets[set.secrets[i]], game->rules)]] = set.secrets[i];
}

bool tells_something(const Game *game, SecretSet set, Code guess) {
    const Reply first = score(guess, game->secrets[set.secrets[0]], game->rules);
    for (int i = 1; i < set.count; i++)
        if (score(guess, game->secrets[set.secrets[i]], game->rules) != first)
            return true;
    return false;
}

static bool is_by_largest(const Rating *rating) {
    return rating->strategy == MINIMAX || rating->strategy == SAMPLED_MINIMAX;
}

static int64_t size_cost(Strategy strategy, int size) {
    if (strategy == ENTROPY)
        return size ? llround(size * log2(size) * SIZE_UNIT) : 0;
    return strategy == MOST_PARTS ? -(size > 0) : (int64_t)size * size;
}

Rating *rating_create(const Game *game, Strategy strategy) {
    Rating *rating = malloc(sizeof *rating + (game->secret_count + 1) * sizeof *rating->of_size);
    if (!rating)
        return NULL;
    *rating = (Rating){game, strategy, game->weights && strategy != MOST_PARTS};
    for (int size = 0; size <= game->secret_count; size++)
        rating->of_size[size] = size_cost(strategy, size);
    return rating;
}

static bool count_parts(const Rating *rating, SecretSet set, const Scorer *guesses, int count,
                        Cost *costs) {
    const size_t replies = reply_win(rating->game->rules) + 1U;
    const bool by_largest = is_by_largest(rating);
    /* A size is read before it grows, so it matters only up to 65,535. */
    uint16_t *sizes = calloc(count * replies, sizeof *sizes);
    if (!sizes)
        return false;
    int64_t sums[RATED_TOGETHER] = {0};
    Reply row[RATED_TOGETHER];
    for (int i = 0; i < set.count; i++) {
        scorer_row(guesses, rating->game->secrets[set.secrets[i]], row);
        for (int guess = 0; guess < count; guess++) {
            const int size = sizes[guess * replies + row[guess]]++;
            sums[guess] += by_largest ? size == sums[guess]
                                      : rating->of_size[size + 1] - rating->of_size[size];
        }
    }
    for (int guess = 0; guess < count; guess++)
        costs[guess] = sums[guess];
    free(sizes);
    return true;
}

/* The same for rules with few replies, where whole vectors of guesses are counted at once. */
static bool tally_parts(const Rating *rating, SecretSet set, const Scorer *guesses, int count,
                        Cost *costs) {
    _Alignas(ROW_ALIGNMENT) PartSizes tally;
    int64_t sums[RATED_TOGETHER] = {0};
    uint32_t small[RATED_TOGETHER] = {0};
    scorer_tally(guesses, rating->game->secrets, set.secrets, set.count, tally);
    for (int reply = 0; reply <= reply_win(rating->game->rules); reply++) {
        const uint32_t *sizes = tally[reply];
        if (is_by_largest(rating))
            for (int guess = 0; guess < count; guess++)
                small[guess] = sizes[guess] > small[guess] ? sizes[guess] : small[guess];
        else if (rating->strategy == MOST_PARTS)
            for (int guess = 0; guess < count; guess++)
                small[guess] += sizes[guess] > 0;
        else if (rating->strategy == EXPECTED_SIZE)
            for (int guess = 0; guess < count; guess++)
                sums[guess] += (int64_t)((uint64_t)sizes[guess] * sizes[guess]);
        else
#pragma GCC unroll 8
            for (int guess = 0; guess < count; guess++)
                sums[guess] += rating->of_size[sizes[guess]];
    }
    for (int guess = 0; guess < count; guess++)
        costs[guess] = sums[guess] + (rating->strategy == MOST_PARTS ? -1LL : 1LL) * small[guess];
    return true;
}

static Cost weight_cost(const Rating *rating, const Total *parts, size_t replies, Total whole) {
    Cost cost = 0;
    for (const Total *part = parts; part < parts + replies; part++) {
        if (is_by_largest(rating)) {
            cost = *part > cost ? *part : cost;
        } else if (rating->strategy == EXPECTED_SIZE) {
            cost += (Cost)*part * *part;
        } else if (*part) {
            const double share = (double)*part / (double)whole;
            cost += (int64_t)(share * log2(share) * SHARE_UNIT);
        }
    }
    return cost;
}

static bool weigh_parts(const Rating *rating, SecretSet set, const Scorer *guesses, int count,
                        Cost *costs) {
    const size_t replies = reply_win(rating->game->rules) + 1U;
    Total *parts = calloc(count * replies, sizeof *parts);
    if (!parts)
        return false;
    Total whole = 0;
    Reply row[RATED_TOGETHER];
    for (int i = 0; i < set.count; i++) {
        const Total weight = rating->game->weights[set.secrets[i]];
        whole += weight;
        scorer_row(guesses, rating->game->secrets[set.secrets[i]], row);
        for (int guess = 0; guess < count; guess++)
            parts[guess * replies + row[guess]] += weight;
    }
    for (int guess = 0; guess < count; guess++)
        costs[guess] = weight_cost(rating, parts + guess * replies, replies, whole);
    free(parts);
    return true;
}

bool rate_guesses(const Rating *rating, SecretSet set, const Scorer *guesses, int count,
                  Cost *costs) {
    return (rating->weighs ? weigh_parts
            : rating->game->rules.replies == REPLIES_PLACES
                ? count_parts
                : tally_parts)(rating, set, guesses, count, costs);
}

Cost rating_tolerance(const Rating *rating, SecretSet set) {
    if (rating->strategy != ENTROPY)
        return 0;
    return (int64_t)(rating->weighs ? ENTROPY_TIE * SHARE_UNIT
                                    : ENTROPY_TIE * set.count * SIZE_UNIT);
}

Cost rating_of_perfect(const Rating *rating, SecretSet set) {
    return is_by_largest(rating) ? 1 : set.count * rating->of_size[1];
}
