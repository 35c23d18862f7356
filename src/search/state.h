/* What the threads of a search share, and what each keeps to itself. */
#pragma once

#include "game/orbits.h"
#include "search/cache.h"
#include "search/kernels/kernel.h"
#include "search/position.h"
#include "search/reply_table.h"
#include "search/sharing/outbox.h"

enum { CLAIM_SLOTS = 64 * CLAIM_WORDS };

typedef enum { NO_FAULT, FAULT_MEMORY, FAULT_CONTRADICTION } Fault;

/* Where some work lies in a stage that runs from 0 to 1. */
typedef struct {
    double start;
    double span;
} Stretch;

struct Search {
    const Game *game;
    Objective objective;
    Scope scope;
    Fingerprint salt; /* of the scope, which is part of every key */
    Tuning tuning;
    const Kernel *kernel;
    ReplyTable table;
    Position root;
    Cache *cache;
    GuessIndex *guess_index;
    uint32_t *estimates; /* by size: a likely total, in 256ths */
    Kinds kinds;
    Worker *workers;
    int threads;
    int rank;
    int ranks;
    Stretch stretch;
    atomic_bool halted;
    _Atomic Fault fault;
    /* Who is working on what; see sharing/abdada.h. */
    _Alignas(128) atomic_uchar claims[CLAIM_SLOTS];
    _Atomic uint64_t claims_elsewhere[CLAIM_WORDS];
};

/* A part of a guess, and what is known of it. */
typedef struct {
    const Position *position;
    Value value;
    bool scanned;
    bool waiting; /* for its turn in this round of searches */
} Part;

/* Room for one level of the recursion. */
typedef struct Frame {
    struct Frame *above;
    struct Frame *below;
    Stretch stretch; /* of the task in hand */
    Candidate *candidates;
    Position *positions;
    Part *parts;
    uint64_t *alive;   /* a bit for each column */
    uint16_t *indices; /* of secrets or of guesses */
} Frame;

/* Room for work that ends before the recursion goes on. */
typedef struct {
    Candidate *candidates;
    uint64_t *prices;
    Code *codes;
    uint16_t *pairs;
    uint16_t *orbit;
    bool *seen;
    int *sizes; /* by reply; zero between uses */
} Scratch;

struct Worker {
    _Alignas(128) Search *search;
    Frame *frame; /* the innermost in use, or `top` */
    Frame top;
    Scratch scratch;
    Outbox *outbox;        /* NULL unless someone collects the facts */
    atomic_bool *job_done; /* set by the first worker to finish the job in hand */
    _Atomic double progress;
    long long nodes;
    long long effort; /* in vectors loaded, about a nanosecond each */
    long long longest_job;
};

/* Halts the search for good. */
void search_fail(Search *search, Fault fault);

/* NULL, with the search halted, if out of memory. */
Frame *frame_push(Worker *worker);

static inline void frame_pop(Worker *worker) {
    worker->frame = worker->frame->above;
}

static inline bool search_is_halted(const Search *search) {
    return atomic_load_explicit(&search->halted, memory_order_relaxed);
}

static inline bool must_stop(const Worker *worker) {
    return search_is_halted(worker->search) ||
           atomic_load_explicit(worker->job_done, memory_order_relaxed);
}

/* Few enough for a bit each. */
static inline bool has_few_replies(const Search *search) {
    return search->table.reply_count <= FEW_REPLIES;
}

static inline bool is_shared(const Search *search, const Position *position) {
    return position->count >= search->tuning.shared_size;
}

static inline Fingerprint guess_key(const Search *search, const Position *position, int column) {
    return fact_key(position->key, ABOUT_GUESS, search->table.guess_of[column]);
}

static inline Value recall(const Worker *worker, Fingerprint key, int cap) {
    return fact_value(cache_find(worker->search->cache, key, cap));
}

/* Caches a fact found since the effort stood at `start`, and posts it if that is worth while. */
void worker_learn(Worker *worker, Fact fact, long long start, bool always_post);

/* Notes that the work since the effort stood at `start` could not have been split. */
static inline void worker_end_job(Worker *worker, long long start) {
    if (worker->effort - start > worker->longest_job)
        worker->longest_job = worker->effort - start;
}

/* The rows that a kernel is to read, charged to the worker. */
Slice worker_slice(Worker *worker, const uint16_t *rows, int count);
