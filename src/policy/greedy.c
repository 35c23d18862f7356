#include "policy/greedy.h"

#include <stdlib.h>

#include "game/orbits.h"

enum {
    LARGE_SET = 256, /* a block of guesses is then worth a task, and a look at the clock */
    HUGE_SET = 1024, /* sorting the guesses into classes then costs less than rating them */
    SAMPLE_SIZE = 99,
    SAMPLE_SYMBOLS = 9,
};

/* Sorted guesses, with a scorer for each block of them. */
typedef struct {
    const Code *guesses;
    int count;
    int blocks;
    Scorer *scorers[];
} Pool;

struct Greedy {
    const Game *game;
    const Stop *stop;
    Rating *rating;
    Pool *pool;        /* NULL where only possible secrets are guessed */
    GuessIndex *index; /* NULL where symmetry is not looked for */
    bool free;
    Code sample[SAMPLE_SIZE];
};

static int block_size(const Pool *pool, int block) {
    int left = pool->count - block * RATED_TOGETHER;
    return left < RATED_TOGETHER ? left : RATED_TOGETHER;
}

static void pool_free(Pool *pool) {
    for (int block = 0; pool && block < pool->blocks; block++)
        free(pool->scorers[block]);
    free(pool);
}

static Pool *pool_create(const Code *guesses, int count, Rules rules) {
    int blocks = (count + RATED_TOGETHER - 1) / RATED_TOGETHER;
    Pool *pool = calloc(1, sizeof *pool + blocks * sizeof(Scorer *));
    if (!pool)
        return NULL;
    pool->guesses = guesses;
    pool->count = count;
    pool->blocks = blocks;
    for (int block = 0; block < blocks; block++) {
        pool->scorers[block] =
            scorer_create(guesses + (size_t)block * RATED_TOGETHER, block_size(pool, block), rules);
        if (!pool->scorers[block]) {
            pool_free(pool);
            return NULL;
        }
    }
    return pool;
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

Greedy *greedy_create(const Game *game, Strategy strategy, const Stop *stop) {
    Greedy *greedy = malloc(sizeof *greedy);
    if (!greedy)
        return NULL;
    *greedy = (Greedy){.game = game, .stop = stop, .rating = rating_create(game, strategy)};
    const bool has_pool = !game->only_possible && strategy != FIRST_POSSIBLE;
    if (strategy == SAMPLED_MINIMAX) {
        take_sample(game, greedy->sample);
        greedy->pool = pool_create(greedy->sample, SAMPLE_SIZE, game->rules);
    } else if (has_pool) {
        greedy->pool = pool_create(game->guesses, game->guess_count, game->rules);
    }
    if (has_pool && game->secret_count >= HUGE_SET) {
        greedy->index = guess_index_create(game);
        greedy->free = symmetry_is_free(game);
    }
    if (greedy->rating && (greedy->pool || !has_pool))
        return greedy;
    greedy_free(greedy);
    return NULL;
}

void greedy_free(Greedy *greedy) {
    if (!greedy)
        return;
    free(greedy->rating);
    free(greedy->index);
    pool_free(greedy->pool);
    free(greedy);
}

static bool rate_block(const Greedy *greedy, SecretSet set, const Pool *pool, int block,
                       Cost *costs) {
    return rate_guesses(greedy->rating, set, pool->scorers[block], block_size(pool, block),
                        costs + (size_t)block * RATED_TOGETHER);
}

static hb_status rate_in_tasks(const Greedy *greedy, SecretSet set, const Pool *pool, Cost *costs) {
    atomic_int status = HB_OK;
    for (int block = 0; block < pool->blocks; block++) {
#pragma omp task shared(status)
        if (stop_is_due(greedy->stop))
            status = HB_TIMEOUT;
        else if (!rate_block(greedy, set, pool, block, costs))
            status = HB_ERROR;
    }
#pragma omp taskwait
    return status;
}

/* Rates the lowest guess of each class, as `class_of` numbers them, for the whole class. */
static hb_status rate_classes(const Greedy *greedy, SecretSet set, const CodeList *lowest,
                              const uint16_t *class_of, Cost *costs) {
    Pool *pool = pool_create(lowest->codes, lowest->count, greedy->game->rules);
    const hb_status status = pool ? rate_in_tasks(greedy, set, pool, costs) : HB_ERROR;
    /* No class has a higher number than its guesses, so from the end none is overwritten early. */
    for (int guess = greedy->game->guess_count - 1; guess >= 0 && !status; guess--)
        costs[guess] = costs[class_of[guess]];
    pool_free(pool);
    return status;
}

/* A symmetry of the set takes the parts of a guess to those of its image, which so costs the same.
 */
static hb_status rate_by_symmetry(const Greedy *greedy, SecretSet set, Cost *costs) {
    const Game *game = greedy->game;
    struct {
        Code codes[MAX_CODES];
        uint16_t members[MAX_CODES];
        uint16_t class_of[MAX_CODES];
        bool seen[MAX_CODES];
    } *room = calloc(1, sizeof *room);
    if (!room)
        return HB_ERROR;
    for (int i = 0; i < set.count; i++)
        room->codes[i] = game->secrets[set.secrets[i]];
    Group group;
    symmetry_group(game, greedy->free, room->codes, set.count, &group);
    CodeList lowest = {room->codes, 0, game->rules.length};
    for (int guess = 0; guess < game->guess_count; guess++) {
        if (room->seen[guess])
            continue;
        for (int i = orbit_list(greedy->index, &group, guess, room->seen, room->members, NULL);
             i--;)
            room->class_of[room->members[i]] = (uint16_t)lowest.count;
        lowest.codes[lowest.count++] = game->guesses[guess];
    }
    const hb_status status = rate_classes(greedy, set, &lowest, room->class_of, costs);
    free(room);
    return status;
}

/* Where parts are counted, nothing else ties with a guess that leaves each secret alone, so the
 * first of those ends the search: `*perfect` gets its index. */
static hb_status rate_in_turn(const Greedy *greedy, SecretSet set, const Pool *pool, Cost *costs,
                              int *perfect) {
    const Cost least = rating_of_perfect(greedy->rating, set);
    for (int block = 0, at = 0; block < pool->blocks; block++) {
        if (!rate_block(greedy, set, pool, block, costs))
            return HB_ERROR;
        for (int end = at + block_size(pool, block); at < end && perfect; at++)
            if (costs[at] == least) {
                *perfect = at;
                return HB_OK;
            }
    }
    return HB_OK;
}

static void list_ties(const Greedy *greedy, SecretSet set, const Pool *pool, const Cost *costs,
                      CodeList *best) {
    const Game *game = greedy->game;
    Cost limit = costs[0];
    for (int i = 1; i < pool->count; i++)
        limit = costs[i] < limit ? costs[i] : limit;
    limit += rating_tolerance(greedy->rating, set);
    for (int i = 0; i < set.count && greedy->rating->strategy != SAMPLED_MINIMAX; i++) {
        const int found = code_find(pool->guesses, pool->count, game->secrets[set.secrets[i]]);
        if (found >= 0 && costs[found] <= limit)
            best->codes[best->count++] = pool->guesses[found];
    }
    if (best->count)
        return;
    /* Where weights are 0, a guess that tells nothing can tie, and would be played for ever. */
    for (int i = 0; i < pool->count; i++)
        if (costs[i] <= limit &&
            (!greedy->rating->weighs || tells_something(game, set, pool->guesses[i])))
            best->codes[best->count++] = pool->guesses[i];
}

static hb_status choose_from(const Greedy *greedy, SecretSet set, const Pool *pool,
                             CodeList *best) {
    const bool any_perfect_will_do = !greedy->rating->weighs && pool == greedy->pool;
    Cost *costs = calloc(pool->count, sizeof *costs);
    best->codes = malloc(pool->count * sizeof(Code));
    int perfect = -1;
    hb_status status = HB_ERROR;
    if (costs && best->codes && set.count >= HUGE_SET && greedy->index && pool == greedy->pool)
        status = rate_by_symmetry(greedy, set, costs);
    else if (costs && best->codes && set.count >= LARGE_SET)
        status = rate_in_tasks(greedy, set, pool, costs);
    else if (costs && best->codes)
        status = rate_in_turn(greedy, set, pool, costs, any_perfect_will_do ? &perfect : NULL);
    if (!status && perfect >= 0)
        best->codes[best->count++] = pool->guesses[perfect];
    else if (!status)
        list_ties(greedy, set, pool, costs, best);
    free(costs);
    Code *fitted = best->count ? realloc(best->codes, best->count * sizeof(Code)) : NULL;
    best->codes = fitted ? fitted : best->codes;
    return status;
}

static bool may_guess(const Game *game, Code code) {
    return code_find(game->guesses, game->guess_count, code) >= 0;
}

static hb_status choose_possible(const Greedy *greedy, SecretSet set, CodeList *best) {
    const Game *game = greedy->game;
    Code *possible = malloc(set.count * sizeof *possible);
    int count = 0;
    for (int i = 0; possible && i < set.count; i++) {
        possible[count] = game->secrets[set.secrets[i]];
        count += may_guess(game, possible[count]);
    }
    Pool *pool = count ? pool_create(possible, count, game->rules) : NULL;
    const hb_status status = pool ? choose_from(greedy, set, pool, best) : HB_ERROR;
    pool_free(pool);
    free(possible);
    return status;
}

static bool is_perfect(const Game *game, SecretSet set, Code guess) {
    uint64_t seen[MAX_REPLIES / 64 + 1] = {0};
    for (int i = 0; i < set.count; i++) {
        const Reply reply = score(guess, game->secrets[set.secrets[i]], game->rules);
        if (seen[reply / 64] >> reply % 64 & 1)
            return false;
        seen[reply / 64] |= UINT64_C(1) << reply % 64;
    }
    return true;
}

static Code perfect_secret(const Game *game, SecretSet set) {
    for (int i = 0; i < set.count && set.count <= reply_win(game->rules) + 1; i++) {
        const Code guess = game->secrets[set.secrets[i]];
        if (is_perfect(game, set, guess) && may_guess(game, guess))
            return guess;
    }
    return NO_CODE;
}

static hb_status choose_only(Code guess, CodeList *best) {
    best->codes = malloc(sizeof guess);
    if (!best->codes)
        return HB_ERROR;
    best->codes[best->count++] = guess;
    return HB_OK;
}

hb_status greedy_choose(const Greedy *greedy, SecretSet set, CodeList *best) {
    const Game *game = greedy->game;
    *best = (CodeList){.length = game->rules.length};
    if (stop_is_due(greedy->stop))
        return HB_TIMEOUT;
    if (greedy->rating->strategy == FIRST_POSSIBLE || set.count == 1)
        return choose_only(game->secrets[set.secrets[0]], best);
    /* A possible secret that leaves each secret a part of its own is best by every rule, which
     * settles most positions without a look at the other guesses. Under weights, other possible
     * secrets may tie with it. */
    const Code perfect =
        greedy->rating->strategy == SAMPLED_MINIMAX ? NO_CODE : perfect_secret(game, set);
    if (perfect != NO_CODE && !game->weights)
        return choose_only(perfect, best);
    if (perfect != NO_CODE || !greedy->pool)
        return choose_possible(greedy, set, best);
    return choose_from(greedy, set, greedy->pool, best);
}
