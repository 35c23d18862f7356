#include "engine/search/cache.h"

#include <stdlib.h>

#include "engine/system/system.h"

enum { SLOTS = 4 };

/* Two cache lines, which CPUs fetch together. A reader writes nothing, so that a bucket that many
 * threads read can stay in all their caches. It reads again if the version changed meanwhile. */
typedef struct {
    _Alignas(128) _Atomic uint64_t lows[SLOTS]; /* these two are the keys */
    _Atomic uint64_t highs[SLOTS];
    _Atomic Total totals[SLOTS];
    _Atomic uint16_t guesses[SLOTS];
    _Atomic uint16_t caps[SLOTS];
    _Atomic uint16_t depths[SLOTS];
    _Atomic uint8_t tags[SLOTS]; /* kind * COST_LEVELS + cost, so 0 where the slot is empty */
    _Atomic uint32_t version;    /* odd while a writer has the bucket */
} Bucket;

/* A reader that sees any part of a write then sees the version that came before it. */
#define READ(member) atomic_load_explicit(&(member), memory_order_acquire)
#define WRITE(member, value) atomic_store_explicit(&(member), value, memory_order_release)

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): keeps writes off the line all read. */
struct Cache {
    Bucket *buckets;
    size_t most;        /* buckets reserved, a power of two */
    atomic_size_t mask; /* buckets in use, less one */
    size_t sampling;
    size_t stretch;        /* the buckets that a thread takes at a time, while the cache grows */
    atomic_size_t untaken; /* the buckets that no thread has taken yet */
    const atomic_bool *halted;
    _Alignas(128) atomic_size_t filled; /* slots, counted by sampling */
    atomic_size_t unmoved; /* the buckets that are not done yet; 0 unless the cache is growing */
};

Cache *cache_create(size_t bytes, const Tuning *tuning, const atomic_bool *halted) {
    Cache *cache = aligned_alloc(_Alignof(Cache), sizeof *cache);
    if (!cache)
        return NULL;
    const size_t first = (size_t)1 << tuning->first_bucket_bits;
    size_t most = 1;
    while (most * sizeof(Bucket) <= bytes / 2)
        most *= 2;
    *cache = (Cache){.buckets = pages_reserve(most * sizeof(Bucket)),
                     .most = most,
                     .mask = min_size(most, first) - 1,
                     .sampling = (size_t)1 << tuning->sampling_bits,
                     .stretch = (size_t)1 << tuning->growth_stretch_bits,
                     .halted = halted};
    if (!cache->buckets) {
        free(cache);
        return NULL;
    }
    return cache;
}

void cache_free(Cache *cache) {
    if (cache)
        pages_release(cache->buckets, cache->most * sizeof(Bucket));
    free(cache);
}

static Bucket *bucket_of(const Cache *cache, Fingerprint key) {
    return &cache->buckets[key.low & atomic_load_explicit(&cache->mask, memory_order_relaxed)];
}

static Bucket *lock(Bucket *bucket) {
    while (atomic_fetch_or_explicit(&bucket->version, 1, memory_order_acquire) & 1)
        thread_yield();
    return bucket;
}

static void unlock(Bucket *bucket) {
    WRITE(bucket->version, READ(bucket->version) + 1);
}

static Fingerprint key_in(const Bucket *bucket, int slot) {
    return (Fingerprint){READ(bucket->lows[slot]), READ(bucket->highs[slot])};
}

static bool has_key(const Bucket *bucket, int slot, Fingerprint key) {
    return READ(bucket->lows[slot]) == key.low && READ(bucket->highs[slot]) == key.high;
}

static inline Fact get(const Bucket *bucket, int slot) {
    const uint8_t tag = READ(bucket->tags[slot]);
    return (Fact){key_in(bucket, slot),       READ(bucket->totals[slot]),  READ(bucket->caps[slot]),
                  READ(bucket->depths[slot]), READ(bucket->guesses[slot]), tag / COST_LEVELS,
                  tag % COST_LEVELS};
}

static void set(Bucket *bucket, int slot, Fact fact) {
    WRITE(bucket->lows[slot], fact.key.low);
    WRITE(bucket->highs[slot], fact.key.high);
    WRITE(bucket->totals[slot], fact.total);
    WRITE(bucket->caps[slot], fact.cap);
    WRITE(bucket->depths[slot], fact.depth);
    WRITE(bucket->guesses[slot], fact.guess);
    WRITE(bucket->tags[slot], (uint8_t)(fact.kind * COST_LEVELS + fact.cost));
}

void cache_prefetch(const Cache *cache, Fingerprint key) {
    const char *bucket = (const char *)bucket_of(cache, key);
    __builtin_prefetch(bucket);
    __builtin_prefetch(bucket + sizeof(Bucket) / 2);
}

static bool is_stronger(const Fact *fact, const Fact *than) {
    if (than->kind == FACT_NONE)
        return true;
    if (fact->kind == FACT_AT_MOST)
        return fact->total < than->total;
    if (than->kind == FACT_EXACTLY)
        return fact->kind == FACT_EXACTLY && fact->depth < than->depth;
    return fact->kind == FACT_EXACTLY || fact->total > than->total;
}

/* A tighter cap allows fewer policies, so a bound holds for every lower cap, and a policy serves
 * every cap that it keeps to. */
static bool restate(Fact *fact, int cap) {
    if (fact->kind == FACT_AT_MOST)
        return fact->depth <= cap;
    if (fact->kind == FACT_EXACTLY && fact->depth > cap)
        fact->kind = FACT_AT_LEAST;
    return fact->cap >= cap;
}

Fact cache_find(Cache *cache, Fingerprint key, int cap) {
    const Bucket *bucket = bucket_of(cache, key);
    for (;; thread_yield()) {
        const uint32_t version = READ(bucket->version);
        Fact best = {0};
        for (int slot = 0; slot < SLOTS; slot++) {
            if (!has_key(bucket, slot, key))
                continue;
            Fact fact = get(bucket, slot);
            if (restate(&fact, cap) && is_stronger(&fact, &best))
                best = fact;
        }
        if (version % 2 == 0 && READ(bucket->version) == version)
            return best;
    }
}

/* Whether one fact has a policy that the other rules out. */
static bool refutes(const Fact *policy, const Fact *bound) {
    return policy->kind != FACT_AT_LEAST && bound->kind != FACT_AT_MOST &&
           policy->depth <= bound->cap && policy->total < bound->total;
}

static int worth(const Bucket *bucket, int slot) {
    const uint8_t tag = READ(bucket->tags[slot]);
    return tag ? tag % COST_LEVELS : -1;
}

typedef enum { NEW_SLOT, SAME_SLOT, CONTRADICTION } Outcome;

static Outcome put(Bucket *bucket, Fact fact) {
    int victim = 0;
    Outcome outcome = NEW_SLOT;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (outcome == NEW_SLOT && worth(bucket, slot) < worth(bucket, victim))
            victim = slot;
        if (!has_key(bucket, slot, fact.key))
            continue;
        const Fact old = get(bucket, slot);
        if (refutes(&fact, &old) || refutes(&old, &fact))
            return CONTRADICTION;
        if (old.cap != fact.cap)
            continue;
        const uint8_t cost = (uint8_t)max_int(fact.cost, old.cost);
        fact = is_stronger(&fact, &old) ? fact : old;
        fact.cost = cost;
        victim = slot;
        outcome = SAME_SLOT;
    }
    set(bucket, victim, fact);
    return outcome;
}

static void move_facts(const Cache *cache, Bucket *bucket) {
    lock(bucket);
    for (int slot = 0; slot < SLOTS; slot++) {
        Bucket *home = bucket_of(cache, key_in(bucket, slot));
        if (!READ(bucket->tags[slot]) || home == bucket)
            continue;
        put(lock(home), get(bucket, slot));
        unlock(home);
        set(bucket, slot, (Fact){0});
    }
    unlock(bucket);
}

/* Every thread that stores a fact helps, a stretch of buckets at a time. The others carry on
 * meanwhile; at worst they miss a fact that has not moved yet. */
static void help_to_grow(Cache *cache) {
    for (size_t end = READ(cache->untaken); end; end = READ(cache->untaken)) {
        const size_t count = min_size(end, cache->stretch);
        if (!atomic_compare_exchange_weak(&cache->untaken, &end, end - count))
            continue;
        for (size_t at = end - count; at < end && !atomic_load(cache->halted); at++)
            move_facts(cache, &cache->buckets[at]);
        atomic_fetch_sub(&cache->unmoved, count);
    }
}

static void count_new_facts(Cache *cache) {
    const size_t buckets = atomic_load(&cache->mask) + 1;
    size_t none = 0;
    if (buckets == cache->most ||
        atomic_fetch_add(&cache->filled, cache->sampling) <= buckets * SLOTS * 5 / 8 ||
        !atomic_compare_exchange_strong(&cache->unmoved, &none, buckets))
        return;
    /* Another thread may have grown it in the meantime. */
    if (atomic_compare_exchange_strong(&cache->mask, &(size_t){buckets - 1}, 2 * buckets - 1))
        WRITE(cache->untaken, buckets);
    else
        WRITE(cache->unmoved, 0);
}

bool cache_store(Cache *cache, Fact fact) {
    Bucket *bucket = lock(bucket_of(cache, fact.key));
    const Outcome outcome = put(bucket, fact);
    unlock(bucket);
    if (outcome == NEW_SLOT && (fact.key.high & (cache->sampling - 1)) == 0)
        count_new_facts(cache);
    help_to_grow(cache);
    return outcome != CONTRADICTION;
}
