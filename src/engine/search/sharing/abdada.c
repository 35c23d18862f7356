#include "engine/search/sharing/abdada.h"

#include "engine/system/array.h"

/* Claims reach other ranks milliseconds late, so ranks that walked in step would repeat each
 * other's work. Each strides by a prime of its own instead; all exceed any count of tasks. */
static int scattered(const Tasks *tasks) {
    static const int64_t PRIMES[] = {27644437, 39916801,  49979687, 67867967,
                                     86028121, 104395301, 122949823};
    const int rank = tasks->search->options.rank;
    int64_t stride = PRIMES[rank % COUNT_OF(PRIMES)];
    return (int)((tasks->step * stride + (int64_t)(scramble(rank) >> 40)) % tasks->count);
}

/* Each thread begins at another task, since few threads can help with any one. */
static int rotated(const Tasks *tasks) {
    return (int)((tasks->step + (scramble(tasks->thread) >> 32)) % tasks->count);
}

bool tasks_next_shared(Tasks *tasks) {
    tasks_end(tasks);
    if (tasks->step == tasks->count) {
        if (!tasks->passed_over)
            return false;
        tasks->pass = tasks->pass == PASS_IN_ORDER ? PASS_SCATTERED : PASS_JOIN;
        tasks->passed_over = 0;
        tasks->step = 0;
    }
    tasks->task = tasks->pass == PASS_IN_ORDER    ? tasks->step
                  : tasks->pass == PASS_SCATTERED ? scattered(tasks)
                                                  : rotated(tasks);
    tasks->step++;
    return true;
}

static bool is_claimed_elsewhere(const Search *search, int slot) {
    return atomic_load(&search->claims_elsewhere[slot / 64]) >> slot % 64 & 1;
}

/* While several ranks are in a loop, each begins with its own share of the tasks. */
static bool is_for_another_rank(const Tasks *tasks, Fingerprint key) {
    const Search *search = tasks->search;
    return tasks->pass == PASS_IN_ORDER && is_claimed_elsewhere(search, tasks->loop_slot) &&
           (int)(key.low % search->ranks) != search->options.rank;
}

bool task_claim(Tasks *tasks, Fingerprint key, Manner manner) {
    const int slot = claim_slot(key);
    atomic_uchar *claim = &tasks->search->claims[slot];
    unsigned char nobody = 0;
    if (manner == TOGETHER || tasks->pass == PASS_JOIN) {
        atomic_fetch_add(claim, 1);
    } else if ((manner == IF_LEFT_OVER && tasks->pass == PASS_IN_ORDER) || atomic_load(claim) ||
               is_for_another_rank(tasks, key) || is_claimed_elsewhere(tasks->search, slot) ||
               !atomic_compare_exchange_strong(claim, &nobody, 1)) {
        tasks->passed_over++;
        return false;
    }
    tasks->held_slot = slot;
    tasks->search->workers[tasks->thread].shared_writes += 2; /* with its release */
    return true;
}

void search_own_claims(const Search *search, uint64_t claims[CLAIM_WORDS]) {
    for (int word = 0; word < CLAIM_WORDS; word++) {
        claims[word] = 0;
        for (int bit = 0; bit < 64; bit++)
            claims[word] |= (uint64_t)(atomic_load(&search->claims[64 * word + bit]) != 0) << bit;
    }
}

void search_hear_claims(Search *search, const uint64_t claims[CLAIM_WORDS]) {
    for (int word = 0; word < CLAIM_WORDS; word++)
        atomic_store_explicit(&search->claims_elsewhere[word], claims[word], memory_order_release);
}
