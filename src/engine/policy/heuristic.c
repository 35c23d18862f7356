#include "engine/policy/heuristic.h"

#include <math.h>
#include <stdlib.h>

#include "engine/policy/shortlist.h"

/* The positions at one depth. Those with `shared_size` secrets or more are rated one at a time by
 * all threads, and each of the others by one. */
typedef struct {
    Heuristic heuristic; /* with the effort for this depth */
    long long start_effort;
    int start_count;
    int threads;
    const Position *positions;
    int *guesses;
    int shared_size;
    atomic_int status;
} Choosing;

/* NO_CODE after a failure. */
static hb_status lowest_tie(const Heuristic *heuristic, const Position *position, int threads,
                            Code *lowest) {
    CodeList ties;
    const hb_status status = heuristic_ties(heuristic, position, threads, &ties);
    *lowest = NO_CODE;
    for (int i = 0; i < ties.count; i++)
        *lowest = ties.codes[i] < *lowest ? ties.codes[i] : *lowest;
    free(ties.codes);
    return status;
}

static void choose_lowest_tie(Choosing *choosing, int index, int threads) {
    const Position *position = &choosing->positions[index];
    Code lowest = NO_CODE;
    const hb_status status = lowest_tie(&choosing->heuristic, position, threads, &lowest);
    choosing->guesses[index] = game_find_guess(position_game(position), lowest);
    if (status)
        choosing->status = status;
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
    /* The worst case is decided at depths that few secrets reach, where more effort costs little.
     */
    const double thinning = (double)choosing->start_count / secrets;
    choosing->heuristic.effort =
        (long long)((double)choosing->start_effort * sqrt(thinning * sqrt(thinning)));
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
                   strategy_name(choosing->heuristic.rating->strategy));
    return HB_TIMEOUT;
}

hb_status heuristic_policy(const Heuristic *heuristic, const Position *start, Forced forced,
                           int threads, Policy **policy, hb_error *error) {
    Choosing choosing = {*heuristic, heuristic->effort, start->count, .threads = threads};
    Position own = *start;
    ReplyTable *shuffled = heuristic->effort ? shortlist_table(start->table) : NULL;
    if (heuristic->effort && !(own.table = shuffled))
        return OUT_OF_MEMORY(error);
    const hb_status status = policy_build(&own, forced, strategy_name(heuristic->rating->strategy),
                                          (Chooser){choose_all, &choosing}, policy, error);
    table_free(shuffled);
    return status;
}

hb_status quick_guess(const Position *position, const Stop *stop, Code *guess, hb_error *error) {
    enum { WORK = 100000000 };
    Position own = *position;
    ReplyTable *shuffled = shortlist_table(position->table);
    Rating *rating = rating_create(position_game(position), ENTROPY);
    const Heuristic heuristic = {rating, .stop = *stop, .effort = 1 + WORK / position->count};
    own.table = shuffled;
    *guess = NO_CODE;
    const hb_status status = shuffled && rating ? lowest_tie(&heuristic, &own, 1, guess) : HB_ERROR;
    free(rating);
    table_free(shuffled);
    return status == HB_ERROR ? OUT_OF_MEMORY(error) : status ? OUT_OF_TIME(error) : HB_OK;
}
