#include "engine/policy/rating.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The entropy of n secrets is log2(n) - sum(size * log2(size)) / n, so its cost is that sum, in
 * fixed point. Weighed parts have shares of the whole in place of sizes. */
static const double SIZE_UNIT = 0x1p40;
static const double SHARE_UNIT = 0x1p52;
static const double ENTROPY_TIE = 1e-9;

static bool is_by_largest(const Rating *rating) {
    return rating->strategy == MINIMAX || rating->strategy == SAMPLED_MINIMAX;
}

/* Coarser for a game whose sums would overflow. */
static double size_unit(const Game *game) {
    return game->secret_count <= 1 << 18 ? SIZE_UNIT : SIZE_UNIT / 128;
}

static int64_t size_cost(const Game *game, Strategy strategy, int size) {
    if (strategy == ENTROPY)
        return size ? llround(size * log2(size) * size_unit(game)) : 0;
    return strategy == MOST_PARTS ? -(size > 0) : (int64_t)size * size;
}

Rating *rating_create(const Game *game, Strategy strategy) {
    Rating *rating = malloc(sizeof *rating + (game->secret_count + 1) * sizeof *rating->of_size);
    if (!rating)
        return NULL;
    *rating = (Rating){strategy, game->weights && strategy != MOST_PARTS};
    for (int size = 0; size <= game->secret_count; size++)
        rating->of_size[size] = size_cost(game, strategy, size);
    return rating;
}

/* A block of guesses, and its replies to as many secrets at a time as fit the first-level cache. */
enum { BATCH_ROWS = 64 };
typedef struct {
    const Position *position;
    int block;
    int count; /* of its guesses */
    int start; /* the first member of the slice */
    Slice slice;
    _Alignas(ROW_ALIGNMENT) uint8_t buffer[sizeof(Reply) * BATCH_ROWS * COUNTED_TOGETHER];
} Batches;

static bool next_batch(Batches *batches) {
    const Position *position = batches->position;
    batches->start += batches->slice.count;
    if (batches->start == position->count)
        return false;
    batches->slice = table_slice(position->table, position->rows + batches->start,
                                 min_int(BATCH_ROWS, position->count - batches->start),
                                 (size_t)batches->block * COUNTED_TOGETHER,
                                 padded_width(batches->count), batches->buffer);
    return true;
}

static inline Reply reply_in(const Slice *slice, int row, int guess) {
    return reply_at(slice_replies(slice, (int)slice->first + guess), row);
}

static bool count_parts(const Rating *rating, Batches *batches, Cost *costs) {
    const size_t replies = reply_win(position_game(batches->position)->rules) + 1U;
    const int count = batches->count;
    const bool by_largest = is_by_largest(rating);
    int *restrict sizes = calloc(count * replies, sizeof *sizes);
    if (!sizes)
        return false;
    int64_t sums[COUNTED_TOGETHER] = {0};
    while (next_batch(batches)) {
        const Slice slice = batches->slice;
        for (int row = 0; row < slice.count; row++)
            for (int guess = 0; guess < count; guess++) {
                const int size = sizes[guess * replies + reply_in(&slice, row, guess)]++;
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
static bool count_in_vectors(const Rating *rating, Batches *batches, Cost *costs) {
    const ReplyTable *table = batches->position->table;
    const int count = batches->count;
    const Reply win = reply_win(table->game->rules);
    _Alignas(ROW_ALIGNMENT) PartSizes all_sizes;
    int64_t sums[COUNTED_TOGETHER] = {0};
    uint32_t small[COUNTED_TOGETHER] = {0};
    memset(all_sizes, 0, counted_replies(win) * sizeof *all_sizes);
    while (next_batch(batches))
        table->kernel->count(&batches->slice, all_sizes);
    for (int reply = 0; reply <= win; reply++) {
        const uint32_t *sizes = all_sizes[reply];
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

/* The cost so far, with one more part. */
static inline Cost with_weight(const Rating *rating, Cost cost, Total part, Total whole) {
    if (is_by_largest(rating))
        return part > cost ? part : cost;
    if (rating->strategy == EXPECTED_SIZE)
        return cost + (Cost)part * part;
    const double share = part ? (double)part / (double)whole : 0;
    return part ? cost + (int64_t)(share * log2(share) * SHARE_UNIT) : cost;
}

static Total whole_weight(const Position *position) {
    Total whole = 0;
    for (int i = 0; i < position->count; i++)
        whole += position->table->weights[position->rows[i]];
    return whole;
}

static bool weigh_parts(const Rating *rating, Batches *batches, Cost *costs) {
    const Position *position = batches->position;
    const size_t replies = reply_win(position_game(position)->rules) + 1U;
    const int count = batches->count;
    Total *restrict parts = calloc(count * replies, sizeof *parts);
    if (!parts)
        return false;
    const Total whole = whole_weight(position);
    while (next_batch(batches)) {
        const Slice slice = batches->slice;
        for (int row = 0; row < slice.count; row++) {
            const Total weight = position->table->weights[position->rows[batches->start + row]];
            for (int guess = 0; guess < count; guess++)
                parts[guess * replies + reply_in(&slice, row, guess)] += weight;
        }
    }
    for (int guess = 0; guess < count; guess++) {
        costs[guess] = 0;
        for (size_t reply = 0; reply < replies; reply++)
            costs[guess] = with_weight(rating, costs[guess], parts[guess * replies + reply], whole);
    }
    free(parts);
    return true;
}

/* `parts` must have a zero for each reply, and is left so. `heard` has room for one reply a
 * secret. */
static Cost rate_guess(const Rating *rating, const Position *position, Replies replies,
                       Total *restrict parts, Reply *restrict heard) {
    const Total *weights = rating->weighs ? position->table->weights : NULL;
    const Total whole = weights ? whole_weight(position) : 0;
    for (int i = 0; i < position->count; i++) {
        heard[i] = reply_at(replies, i);
        parts[heard[i]] += weights ? weights[position->rows[i]] : 1;
    }
    Cost cost = 0;
    int64_t sum = 0;
    for (int i = 0; i < position->count; i++) {
        const Total part = parts[heard[i]];
        parts[heard[i]] = 0;
        if (weights || is_by_largest(rating))
            cost = with_weight(rating, cost, part, whole);
        else
            sum += rating->of_size[part];
    }
    return cost + sum;
}

/* For when counting the parts of a whole block of guesses at once would take more memory than
 * their replies do. */
static bool rate_one_by_one(const Rating *rating, const Position *position, int block,
                            Cost *costs) {
    const ReplyTable *table = position->table;
    const Rules rules = table->game->rules;
    uint8_t *buffer =
        aligned_alloc(ROW_ALIGNMENT, table_bytes(rules, position->count, ROW_ALIGNMENT));
    Total *parts = calloc(reply_win(rules) + 1U, sizeof *parts);
    Reply *heard = malloc(position->count * sizeof *heard);
    const bool ready = buffer && parts && heard;
    Slice slice = {0};
    for (int guess = 0; ready && guess < block_size(table, block); guess++) {
        const int column = block * COUNTED_TOGETHER + guess;
        if (guess % ROW_ALIGNMENT == 0)
            slice =
                table_slice(table, position->rows, position->count, column, ROW_ALIGNMENT, buffer);
        costs[guess] = rate_guess(rating, position, slice_replies(&slice, column), parts, heard);
    }
    free(buffer);
    free(parts);
    free(heard);
    return ready;
}

bool rate_block(const Rating *rating, const Position *position, int block, Cost *costs) {
    const Rules rules = position_game(position)->rules;
    if (!has_few_replies(rules) && position->count < reply_win(rules))
        return rate_one_by_one(rating, position, block, costs);
    Batches batches; /* with no initialiser, which would clear the buffer */
    batches.position = position;
    batches.block = block;
    batches.count = block_size(position->table, block);
    batches.start = batches.slice.count = 0;
    if (rating->weighs)
        return weigh_parts(rating, &batches, costs);
    return has_few_replies(rules) ? count_in_vectors(rating, &batches, costs)
                                  : count_parts(rating, &batches, costs);
}

typedef struct {
    const Rating *rating;
    const Position *position;
    const Stop *stop;
    Cost *costs;
    atomic_int status;
} Blocks;

static void rate_one_block(void *context, int block, int thread) {
    (void)thread;
    Blocks *blocks = context;
    if (blocks->status || stop_is_due(blocks->stop))
        atomic_compare_exchange_strong(&blocks->status, &(int){HB_OK}, HB_TIMEOUT);
    else if (!rate_block(blocks->rating, blocks->position, block,
                         blocks->costs + (size_t)block * COUNTED_TOGETHER))
        blocks->status = HB_ERROR;
}

hb_status rate_columns(const Rating *rating, const Position *position, int threads,
                       const Stop *stop, Cost *costs) {
    Blocks blocks = {rating, position, .stop = stop};
    blocks.costs = costs;
    threads_for(threads, block_count(position->table), rate_one_block, &blocks);
    return blocks.status;
}

long long rating_work(const Game *game, int secrets) {
    enum { LISTING = 100, ONE_AT_A_TIME = 12, PART = 4, WEIGHED_PART = 50 };
    const bool in_vectors = has_few_replies(game->rules) && !game->weights;
    const int parts = in_vectors ? reply_win(game->rules) : most_parts(game, secrets);
    return LISTING + (long long)secrets * (in_vectors ? 1 : ONE_AT_A_TIME) +
           (long long)parts * (game->weights ? WEIGHED_PART : PART);
}

Cost rating_of_hit(const Rating *rating, const Position *position, int member) {
    /* A pair costs 2 bits more than two lone secrets, and one more query. A hit is worth a little
     * less, so that a guess which leaves each secret alone still beats a hit that leaves a pair.
     * Under weights it counts for far less, or play would chase the heavy secrets and leave the
     * light ones a long way to go. */
    static const double BITS = 1.9;
    static const double WEIGHED_BITS = 0.25;
    const Game *game = position_game(position);
    if (game->goal != GOAL_HIT || !position->weight)
        return 0;
    if (!rating->weighs)
        return (int64_t)(BITS * size_unit(game));
    const double share =
        (double)position->table->weights[position->rows[member]] / (double)position->weight;
    return (int64_t)(WEIGHED_BITS * share * SHARE_UNIT);
}

Cost rating_tolerance(const Rating *rating, const Position *position) {
    if (rating->strategy != ENTROPY)
        return 0;
    return (int64_t)(rating->weighs
                         ? ENTROPY_TIE * SHARE_UNIT
                         : ENTROPY_TIE * position->count * size_unit(position_game(position)));
}

Cost rating_of_perfect(const Rating *rating, const Position *position) {
    return is_by_largest(rating) ? 1 : position->count * rating->of_size[1];
}
