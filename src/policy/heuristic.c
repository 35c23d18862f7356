#include "policy/heuristic.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "game/scorer.h"

enum {
    BLOCK = 256,          /* guesses whose part sizes fit the first-level cache together */
    TASK_PAIRS = 1 << 16, /* less scoring than this is not worth another thread's while */
    SAMPLE_SIZE = 99,
    SAMPLE_SYMBOLS = 9,
};

/* Every rule is a cost to make least, in integers, so that all machines agree on it. The entropy
 * of n secrets is log2(n) - sum(size * log2(size)) / n, so its cost is that sum, in fixed point. */
typedef int64_t Cost;
static const double ENTROPY_UNIT = 0x1p40;
static const double ENTROPY_TIE = 1e-9;

/* Sorted guesses, with a scorer for each block of them. */
typedef struct {
    const Code *guesses;
    int count;
    int blocks;
    Scorer *scorers[];
} Pool;

typedef struct {
    const Game *game;
    Strategy strategy;
    const Stop *stop;
    Pool *pool;   /* NULL where each position has its own */
    Cost *growth; /* [size]: what one more secret adds to the cost of a part of that size */
    Policy *policy;
    atomic_int status; /* of any failure; all work ends soon after it is set */
} Builder;

/* The secrets still possible, sorted, and as much spare room. */
typedef struct {
    Code *secrets;
    Code *spare;
    int count;
} Position;

static int block_size(const Pool *pool, int block) {
    int left = pool->count - block * BLOCK;
    return left < BLOCK ? left : BLOCK;
}

static void pool_free(Pool *pool) {
    for (int block = 0; pool && block < pool->blocks; block++)
        free(pool->scorers[block]);
    free(pool);
}

static Pool *pool_create(const Code *guesses, int count, Rules rules) {
    int blocks = (count + BLOCK - 1) / BLOCK;
    Pool *pool = calloc(1, sizeof *pool + blocks * sizeof(Scorer *));
    if (!pool)
        return NULL;
    pool->guesses = guesses;
    pool->count = count;
    pool->blocks = blocks;
    for (int block = 0; block < blocks; block++) {
        pool->scorers[block] =
            scorer_create(guesses + (size_t)block * BLOCK, block_size(pool, block), rules);
        if (!pool->scorers[block]) {
            pool_free(pool);
            return NULL;
        }
    }
    return pool;
}

static Cost part_cost(Strategy strategy, int size) {
    if (strategy == ENTROPY)
        return size ? llround(size * log2(size) * ENTROPY_UNIT) : 0;
    return strategy == MOST_PARTS ? -(size > 0) : (Cost)size * size;
}

static bool must_end(Builder *builder) {
    if (!builder->status && stop_is_due(builder->stop))
        builder->status = HB_TIMEOUT;
    return builder->status;
}

static void cost_block(const Builder *builder, Position position, const Scorer *scorer, int count,
                       Cost *restrict costs) {
    const bool by_largest = builder->strategy == MINIMAX || builder->strategy == SAMPLED_MINIMAX;
    const Cost *growth = builder->growth;
    /* A size is read before it grows, so it matters only up to 65,535. */
    uint16_t sizes[BLOCK][FEW_REPLIES] = {{0}};
    Reply replies[BLOCK];
    for (int i = 0; i < position.count; i++) {
        scorer_row(scorer, position.secrets[i], replies);
        for (int guess = 0; guess < count; guess++) {
            int size = sizes[guess][replies[guess]]++;
            costs[guess] += by_largest ? size == costs[guess] : growth[size];
        }
    }
}

static void cost_guesses(Builder *builder, Position position, const Pool *pool, Cost *costs) {
    bool large = position.count * BLOCK >= TASK_PAIRS;
    for (int block = 0; block < pool->blocks; block++) {
#pragma omp task if (large)
        if (!large || !must_end(builder))
            cost_block(builder, position, pool->scorers[block], block_size(pool, block),
                       costs + (size_t)block * BLOCK);
    }
#pragma omp taskwait
}

/* Of the guesses that tie for the least cost: the lowest possible secret, else the lowest. */
static Code break_ties(Strategy strategy, Position position, const Pool *pool, const Cost *costs) {
    Cost limit = INT64_MAX;
    for (int i = 0; i < pool->count; i++)
        limit = costs[i] < limit ? costs[i] : limit;
    if (strategy == ENTROPY)
        limit += (Cost)(ENTROPY_TIE * position.count * ENTROPY_UNIT);
    for (int i = 0; i < position.count && strategy != SAMPLED_MINIMAX; i++) {
        int found = code_find(pool->guesses, pool->count, position.secrets[i]);
        if (found >= 0 && costs[found] <= limit)
            return position.secrets[i];
    }
    int lowest = 0;
    while (lowest < pool->count - 1 && costs[lowest] > limit)
        lowest++;
    return pool->guesses[lowest];
}

static Code cheapest_guess(Builder *builder, Position position) {
    Pool *own = NULL;
    if (!builder->pool)
        own = pool_create(position.secrets, position.count, builder->game->rules);
    const Pool *pool = own ? own : builder->pool;
    Cost *costs = pool ? calloc(pool->count, sizeof *costs) : NULL;
    Code guess = NO_CODE;
    if (costs) {
        cost_guesses(builder, position, pool, costs);
        guess = break_ties(builder->strategy, position, pool, costs);
    } else {
        builder->status = HB_ERROR;
    }
    free(costs);
    pool_free(own);
    return guess;
}

/* A possible secret that leaves each secret a part of its own is best by every rule and wins
 * every tie, which settles most positions without a look at the other guesses. */
static Code perfect_secret(const Game *game, Position position) {
    for (int i = 0; i < position.count && position.count <= FEW_REPLIES; i++) {
        Code guess = position.secrets[i];
        uint32_t seen = 0;
        for (int j = 0; j < position.count; j++)
            seen |= UINT32_C(1) << score(guess, position.secrets[j], game->rules);
        if (__builtin_popcount(seen) == position.count &&
            code_find(game->guesses, game->guess_count, guess) >= 0)
            return guess;
    }
    return NO_CODE;
}

static Code choose_guess(Builder *builder, Position position) {
    if (builder->strategy == FIRST_POSSIBLE)
        return position.secrets[0];
    Code guess =
        builder->strategy == SAMPLED_MINIMAX ? NO_CODE : perfect_secret(builder->game, position);
    return guess != NO_CODE ? guess : cheapest_guess(builder, position);
}

/* Plays `guess` against each secret, and sorts the secrets into their parts in the spare room. */
static void split(Builder *builder, Position position, Code guess, Position parts[FEW_REPLIES]) {
    const Game *game = builder->game;
    for (int i = 0; i < position.count; i++)
        parts[score(guess, position.secrets[i], game->rules)].count++;
    for (int reply = 0, start = 0; reply < FEW_REPLIES; reply++) {
        int size = parts[reply].count;
        parts[reply] = (Position){position.spare + start, position.secrets + start, 0};
        start += size;
    }
    for (int i = 0; i < position.count; i++) {
        Code secret = position.secrets[i];
        Step step = {guess, score(guess, secret, game->rules)};
        parts[step.reply].secrets[parts[step.reply].count++] = secret;
        Play *play = &builder->policy->plays[code_find(game->secrets, game->secret_count, secret)];
        if (!play_append(play, step))
            builder->status = HB_ERROR;
    }
}

static void play_out(Builder *builder, Position position, Code forced) {
    const Game *game = builder->game;
    if ((position.count == 1 && game->goal == GOAL_IDENTIFY) || must_end(builder))
        return;
    Code guess = forced != NO_CODE ? forced : choose_guess(builder, position);
    if (builder->status)
        return;
    Position parts[FEW_REPLIES] = {{0}};
    split(builder, position, guess, parts);
    for (int reply = 0; reply < reply_win(game->rules); reply++) {
        Position part = parts[reply];
        if (part.count == 0)
            continue;
#pragma omp task if ((long long)part.count * game->guess_count >= TASK_PAIRS)
        play_out(builder, part, NO_CODE);
    }
}

static void take_sample(const Game *game, Code sample[SAMPLE_SIZE]) {
    int count = 0;
    for (const Code *guess = game->guesses; count < SAMPLE_SIZE; guess++) {
        bool in_range = true;
        for (int place = 0; place < game->rules.length; place++)
            in_range &= code_symbol(*guess, place) < SAMPLE_SYMBOLS;
        if (in_range)
            sample[count++] = *guess;
    }
}

static bool prepare(Builder *builder, Code sample[SAMPLE_SIZE]) {
    const Game *game = builder->game;
    builder->policy = policy_create(game, strategy_name(builder->strategy));
    builder->growth = malloc(game->secret_count * sizeof(Cost));
    if (!builder->policy || !builder->growth)
        return false;
    for (int size = 0; size < game->secret_count; size++)
        builder->growth[size] =
            part_cost(builder->strategy, size + 1) - part_cost(builder->strategy, size);
    if (builder->strategy == SAMPLED_MINIMAX) {
        take_sample(game, sample);
        builder->pool = pool_create(sample, SAMPLE_SIZE, game->rules);
    } else if (!game->only_possible) {
        builder->pool = pool_create(game->guesses, game->guess_count, game->rules);
    }
    return builder->pool || game->only_possible;
}

hb_status heuristic_policy(const Game *game, Strategy strategy, Code first, int threads,
                           const Stop *stop, Policy **policy, hb_error *error) {
    *policy = NULL;
    if (strategy_check(strategy, game, error))
        return HB_ERROR;
    Builder builder = {.game = game, .strategy = strategy, .stop = stop};
    Code sample[SAMPLE_SIZE];
    Code *room = malloc(2 * sizeof(Code) * game->secret_count);
    if (room && prepare(&builder, sample)) {
        memcpy(room, game->secrets, game->secret_count * sizeof(Code));
#pragma omp parallel num_threads(threads ? threads : omp_get_max_threads())
#pragma omp single
        play_out(&builder, (Position){room, room + game->secret_count, game->secret_count}, first);
    } else {
        builder.status = HB_ERROR;
    }
    free(room);
    free(builder.growth);
    pool_free(builder.pool);
    if (builder.status == HB_OK) {
        *policy = builder.policy;
        return HB_OK;
    }
    policy_free(builder.policy);
    if (builder.status == HB_ERROR)
        return OUT_OF_MEMORY(error);
    error_describe(error, "stopped before %s had a policy", strategy_name(strategy));
    return HB_TIMEOUT;
}
