/* What the threads of a search share, and what each keeps to itself. */
#pragma once

#include "engine/position/anagrams.h"
#include "engine/search/cache.h"
#include "engine/search/objective.h"
#include "engine/search/sharing/outbox.h"

enum { CLAIM_SLOTS = 64 * CLAIM_WORDS };

/* See depth/cores.h. */
typedef struct Cores Cores;
typedef struct CoreList CoreList;

/* See sharing/. */
typedef struct Obligation Obligation;
typedef struct Common Common;
typedef struct {
    _Alignas(128) atomic_bool locked;
    Common *first;
} Shelf;
enum { SHELVES = 64 };

typedef enum { NO_FAULT, FAULT_MEMORY, FAULT_CONTRADICTION } Fault;

/* Where some work lies in a stage that runs from 0 to 1. */
typedef struct {
    double start;
    double span;
} Stretch;

struct Search {
    const Game *game;
    const Symmetries *symmetries;
    SearchOptions options;
    Fingerprint salt; /* of the scope that the tasks are in */
    Tuning tuning;
    Cache *cache;
    Cores *cores;
    _Atomic(Anagrams *) anagrams; /* NULL until they are first needed */
    _Atomic(Group *) whole_group; /* likewise */
    uint64_t *estimates;          /* by size: a likely total, in 256ths */
    Worker *workers;
    int threads;
    int ranks;
    Stretch stretch;
    atomic_bool halted;
    _Atomic Fault fault;
    /* Who is working on what; see sharing/abdada.h. */
    _Alignas(128) atomic_uchar claims[CLAIM_SLOTS];
    _Atomic uint64_t claims_elsewhere[CLAIM_WORDS];
    Shelf shelves[SHELVES];
};

/* A scan that can be taken up again; all zero at first. */
typedef struct {
    Scan best;
    size_t end; /* of the columns seen */
    bool whole; /* none of the others can add to it */
} Scanning;

/* A part of a guess, and what is known of it. */
typedef struct {
    const Position *position;
    Value value;
    Total by_size; /* its first bound */
    bool scanned;
    bool waiting; /* for its turn in this round of searches */
} Part;

/* The memory for one level of the recursion. */
typedef struct Frame {
    struct Frame *above;
    struct Frame *below;
    Stretch stretch; /* of the task in hand */
    Candidate *candidates;
    uint64_t *alive; /* a bit for each column */
    GuessIndex *ties;
    Position *positions;
    Part *parts;
    Row *rows;
} Frame;

/* The memory for work that ends before the recursion goes on. */
typedef struct {
    uint8_t *slice; /* for the replies of a table that stores none */
    size_t slice_bytes;
    Placing *placings; /* also for the replies to one guess */
    Candidate *candidates;
    uint64_t *prices;
    Row *pairs;
    Row *marked;          /* by secret; zero between uses */
    uint64_t *guess_bits; /* two sets of them */
    GuessIndex *class;
    bool *seen;
    uint8_t *marks; /* by reply; see sieve/by_parts.c */
    uint8_t last_mark;
    int *sizes; /* by reply; zero between uses */
    /* For each part of a guess, and one more. */
    Reply *part_replies;
    Row *part_members;
    Scanning *part_scans;
} Scratch;

struct Worker {
    _Alignas(128) Search *search;
    Scope scope;
    Objective objective; /* what a policy costs in that scope */
    Fingerprint salt;    /* of the scope, which is added to every key in the cache */
    Frame *frame;        /* the innermost in use, or `top` */
    Frame top;
    CoreList *cores; /* the innermost, or NULL */
    Scratch scratch;
    size_t table_bytes_left;
    Outbox *outbox;         /* NULL unless someone collects the facts */
    atomic_bool *task_done; /* set by the first worker to finish the task in hand */
    Obligation *obligation; /* the innermost, or NULL */
    Obligation *answered;   /* the outermost that another worker has answered, or NULL */
    _Atomic double progress;
    long long nodes;
    long long shared_writes;
    long long effort; /* in vectors loaded, about a nanosecond each */
    long long next_watch;
    long long longest_job;
};

/* For this worker alone, which must set it back before it returns to the question in hand. */
void worker_set_scope(Worker *worker, Scope scope);

/* Halts the search for good. */
void search_fail(Search *search, Fault fault);

/* NULL, with the search halted, if out of memory. */
Frame *frame_push(Worker *worker);

static inline void frame_pop(Worker *worker) {
    worker->frame = worker->frame->above;
}

void worker_watch(Worker *worker);

/* Every long loop asks this, and adds to the effort as it goes. */
static inline bool is_halted(Worker *worker) {
    if (worker->effort >= worker->next_watch)
        worker_watch(worker);
    return atomic_load_explicit(&worker->search->halted, memory_order_relaxed);
}

static inline bool must_stop(Worker *worker) {
    return is_halted(worker) || worker->answered ||
           atomic_load_explicit(worker->task_done, memory_order_relaxed);
}

/* The question is just whether any policy keeps to the cap. */
static inline bool asks_only_depth(const Worker *worker) {
    return worker->scope.depth_only && !worker->scope.spare && !worker->scope.width;
}

static inline bool has_company(const Search *search) {
    return search->threads > 1 || search->ranks > 1;
}

static inline bool is_shared(const Search *search, const Position *position) {
    return position->count >= min_int(search->tuning.shared_size, search->game->secret_count / 2);
}

static inline Fingerprint guess_key(const Position *position, int column) {
    return fact_key(position->key, ABOUT_GUESS, position->table->guess_of[column]);
}

static inline Fingerprint key_in_scope(const Worker *worker, Fingerprint key) {
    return fingerprint_add(key, worker->salt);
}

static inline Fact worker_find(const Worker *worker, Fingerprint key, int cap) {
    return cache_find(worker->search->cache, key_in_scope(worker, key), cap);
}

static inline Value recall(const Worker *worker, Fingerprint key, int cap) {
    return fact_value(worker_find(worker, key, cap));
}

/* Caches a fact found since the effort stood at `start`, and posts it if that is worth while. */
void worker_learn(Worker *worker, Fact fact, long long start, bool always_post);

/* Notes that the work since the effort stood at `start` could not have been split. */
static inline void worker_end_job(Worker *worker, long long start) {
    if (worker->effort - start > worker->longest_job)
        worker->longest_job = worker->effort - start;
}
