#include "engine/policy/heuristic.h"

#include <stdlib.h>

#include "engine/position/allowed.h"

/* The positions at one depth. Those with `shared_size` secrets or more are rated one at a time by
 * all threads, and each of the others by one. */
typedef struct {
    const Heuristic *heuristic;
    int threads;
    const Position *positions;
    int *guesses;
    int shared_size;
    atomic_int status;
} Choosing;

static void choose_lowest_tie(Choosing *choosing, int index, int threads) {
    const Position *position = &choosing->positions[index];
    CodeList ties;
    const hb_status status = heuristic_ties(choosing->heuristic, position, threads, &ties);
    Code lowest = NO_CODE;
    for (int i = 0; i < ties.count; i++)
        lowest = ties.codes[i] < lowest ? ties.codes[i] : lowest;
    choosing->guesses[index] = game_find_guess(position_game(position), lowest);
    if (status)
        choosing->status = status;
    free(ties.codes);
}

static void choose_if_small(void *context, int index, int thread) {
    (void)thread;
    Choosing *choosing = context;
    if (!choosing->status && choosing->positions[index].count < choosing->shared_size)
        choose_lowest_tie(choosing, index, 1);
}

static hb_status choose_all(void *context, const Position *positions, int count, int *guesses,
                            hb_error *error) {
    enum { LEAST_SHARED = 64, SHARES_PER_THREAD = 8 };
    Choosing *choosing = context;
    int secrets = 0;
    for (int i = 0; i < count; i++)
        secrets += positions[i].count;
    choosing->positions = positions;
    choosing->guesses = guesses;
    choosing->shared_size = max_int(LEAST_SHARED, secrets / SHARES_PER_THREAD / choosing->threads);
    for (int i = 0; i < count && !choosing->status; i++)
        if (positions[i].count >= choosing->shared_size)
            choose_lowest_tie(choosing, i, choosing->threads);
    threads_for(choosing->threads, count, choose_if_small, choosing);
    if (choosing->status != HB_TIMEOUT)
        return choosing->status ? OUT_OF_MEMORY(error) : HB_OK;
    error_describe(error, "stopped before %s had a policy",
                   strategy_name(choosing->heuristic->rating->strategy));
    return HB_TIMEOUT;
}

hb_status heuristic_policy(const Heuristic *heuristic, const Position *start, Forced forced,
                           int threads, Policy **policy, hb_error *error) {
    Choosing choosing = {.heuristic = heuristic, .threads = threads};
    return policy_build(start, forced, strategy_name(heuristic->rating->strategy),
                        (Chooser){choose_all, &choosing}, policy, error);
}

/* Tries a block of guesses on the sample. False if out of memory. */
static bool try_block(const Rating *rating, const Position *position, const Position *sample,
                      int block, Code *best, Cost *least) {
    Cost costs[COUNTED_TOGETHER];
    if (!rate_block(rating, sample, block, costs))
        return false;
    for (int i = 0; i < block_size(sample->table, block); i++) {
        const int column = block * COUNTED_TOGETHER + i;
        if ((*best != NO_CODE && 2 * costs[i] >= *least) || !column_tells(sample, column))
            continue;
        /* Doubled, so that a tie goes to a guess that may be the secret. */
        Cost cost = 2 * costs[i] + 1;
        for (int member = 0; member < position->count; member++)
            cost -= member_column(position, member) == column;
        if (*best == NO_CODE || cost < *least) {
            *best = table_guess(sample->table, column);
            *least = cost;
        }
    }
    return true;
}

hb_status quick_guess(const Position *position, const Stop *stop, Code *guess, hb_error *error) {
    /* A prime above MAX_CODES visits every member once, and its first visits are well spread. */
    enum { SAMPLE_SIZE = 2048, STRIDE = 27644437 };
    Position own = *position;
    ReplyTable *table = position_cut_table(&own, NULL, 0);
    Rating *rating = rating_create(position_game(position), EXPECTED_SIZE);
    Row rows[SAMPLE_SIZE];
    Position sample = own;
    sample.rows = rows;
    sample.count = min_int(own.count, SAMPLE_SIZE);
    for (int i = 0; i < sample.count; i++)
        rows[i] = (Row)((long long)i * STRIDE % own.count);
    bool rated = table && rating;
    Cost least = 0;
    *guess = NO_CODE;
    for (int block = 0; rated && block < block_count(table); block++)
        if (*guess == NO_CODE || !stop_is_due(stop))
            rated = try_block(rating, &own, &sample, block, guess, &least);
    free(rating);
    table_free(table);
    return rated ? HB_OK : OUT_OF_MEMORY(error);
}
