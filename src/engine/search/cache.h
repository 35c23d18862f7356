/* Proven facts, shared by all threads. Any fact may be forgotten, and none is ever false, so the
 * cache's size changes the time and nothing else. */
#pragma once

#include <stdatomic.h>

#include "engine/search/tuning.h"
#include "engine/search/value.h"

/* What a fact is about, besides the value of a set of secrets, whose key is its fingerprint.
 * Checkpoints depend on these numbers. */
typedef enum {
    ABOUT_GUESS = 1,
    ABOUT_INCUMBENT = 2,
    ABOUT_CHOICE = 3,
    ABOUT_TASK = 4,
    ABOUT_SCOPE = 5,
    ABOUT_PROOF = 6,
    ABOUT_SPARE = 7,
    ABOUT_LIST = 8
} Topic;

static inline Fingerprint fact_key(Fingerprint secrets, Topic topic, int guess) {
    /* This is like a set with one member that is no secret. */
    return fingerprint_add(secrets, fingerprint_of_number((uint64_t)topic << 56 | (uint32_t)guess));
}

static inline Value fact_value(Fact fact) {
    return fact.kind == FACT_EXACTLY ? exactly(fact.total, fact.depth) : at_least(fact.total);
}

static inline Fact fact_of(Fingerprint key, int cap, Value value) {
    return (Fact){.key = key,
                  .total = value.total,
                  .cap = (uint16_t)cap,
                  .depth = (uint16_t)value.depth,
                  .kind = value.exact ? FACT_EXACTLY : FACT_AT_LEAST};
}

typedef struct Cache Cache;

/* Starts small and grows to at most `bytes`. Growing takes seconds where it is huge, so that ends
 * early once `halted` is set. NULL if out of memory. */
Cache *cache_create(size_t bytes, const Tuning *tuning, const atomic_bool *halted);
void cache_free(Cache *cache);

void cache_prefetch(const Cache *cache, Fingerprint key);

/* The strongest fact under `key` that holds for `cap`; all zero if there is none. */
Fact cache_find(Cache *cache, Fingerprint key, int cap);

/* False if the fact contradicts one that is there. */
bool cache_store(Cache *cache, Fact fact);
