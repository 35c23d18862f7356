#include <stdlib.h>

#include "engine/search/state.h"

/* About a tenth of a millisecond's work, which is always worth keeping. */
enum { HIGHEST_BAR = 17 };

struct Outbox {
    unsigned size;
    atomic_uint posted;
    atomic_uint collected;
    Fact facts[];
};

Outbox *outbox_create(int bits) {
    Outbox *outbox = calloc(1, sizeof *outbox + (sizeof(Fact) << bits));
    if (outbox)
        outbox->size = 1U << bits;
    return outbox;
}

/* A full outbox drops the fact, which costs time at worst. */
static void post(Outbox *outbox, Fact fact) {
    unsigned posted = atomic_load_explicit(&outbox->posted, memory_order_relaxed);
    if (posted - atomic_load_explicit(&outbox->collected, memory_order_acquire) == outbox->size)
        return;
    outbox->facts[posted % outbox->size] = fact;
    atomic_store_explicit(&outbox->posted, posted + 1, memory_order_release);
}

int search_collect(Search *search, Fact *facts, int most) {
    int count = 0;
    for (int i = 0; i < search->threads && search->workers[i].outbox; i++) {
        Outbox *outbox = search->workers[i].outbox;
        unsigned collected = atomic_load(&outbox->collected);
        for (unsigned posted = atomic_load(&outbox->posted); collected != posted && count < most;)
            facts[count++] = outbox->facts[collected++ % outbox->size];
        atomic_store(&outbox->collected, collected);
    }
    return count;
}

/* The bar rises with the number of workers, to spare the disk. */
bool search_would_keep(const Search *search, Fact fact) {
    const int doublings = 31 - __builtin_clz(search->threads * search->ranks);
    return fact.kind == FACT_AT_MOST ||
           fact.cost >= min_int(search->tuning.keeping_cost + doublings, HIGHEST_BAR);
}

void search_hear(Search *search, Facts facts) {
    for (int i = 0; i < facts.count; i++)
        if (!cache_store(search->cache, facts.items[i]))
            search_fail(search, FAULT_CONTRADICTION);
}

void worker_learn(Worker *worker, Fact fact, long long start, bool always_post) {
    worker->shared_writes++;
    fact.key = key_in_scope(worker, fact.key);
    fact.cost = (uint8_t)(63 - __builtin_clzll((worker->effort - start) | 1));
    if (!cache_store(worker->search->cache, fact))
        search_fail(worker->search, FAULT_CONTRADICTION);
    else if (worker->outbox && (always_post || search_would_keep(worker->search, fact)))
        post(worker->outbox, fact);
}
