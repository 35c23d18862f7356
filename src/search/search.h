/* What the threads of a search share, and what each keeps to itself. */
#pragma once

#include "game/orbits.h"
#include "search/cache.h"
#include "search/kernels/kernel.h"
#include "search/position.h"
#include "search/team/claims.h"
#include "search/team/outbox.h"

/* Zero and NULL mean the default. */
typedef struct {
    int threads;
    size_t memory; /* bytes, for table and cache */
    const char *kernel;
    bool no_symmetry;
} SearchOptions;

typedef struct Worker Worker;

/* Where some work lies in a stage that runs from 0 to 1, for the progress shown. */
typedef struct {
    double start;
    double span;
} Stretch;
#define WHOLE_STRETCH ((Stretch){0, 1})

typedef struct {
    const Game *game;
    const Kernel *kernel;
    ReplyTable table;
    Position root;
    Cache *cache;
    GuessIndex *guess_index;
    uint32_t *estimates; /* by size: a likely total, in 256ths */
    bool symmetric;      /* whether to use symmetry at all */
    bool freely_renamed; /* see `symmetry_is_free` */
    int shared_size;     /* workers help each other in positions this large */
    Worker *workers;
    int threads;
    int rank;
    int ranks;
    Stretch stretch; /* of the team's jobs */
    atomic_bool halted;
    atomic_bool out_of_memory;
    _Alignas(128) Claims claims;
} Search;

/* Room for one level of the recursion. */
typedef struct Frame {
    struct Frame *above;
    struct Frame *below;
    Candidate *candidates;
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
} Scratch;

struct Worker {
    _Alignas(128) Search *search;
    Frame *frame; /* the innermost in use, or `top` */
    Frame top;
    Scratch scratch;
    Outbox *outbox;        /* NULL unless someone collects the facts */
    atomic_bool *job_done; /* set by the first worker to finish the job in hand */
    /* The stretch of the work in hand; another thread reads its start. */
    _Atomic double progress;
    double progress_span;
    long long nodes;
    long long effort; /* in vectors loaded, about a nanosecond each */
    long long longest_job;
};

/* The game must outlive the search. HB_TIMEOUT once `stop` is due. */
hb_status search_create(const Game *game, const SearchOptions *options, const Stop *stop,
                        Search **search, hb_error *error);
void search_free(Search *search);

/* Halts the search for want of memory. */
void search_starve(Search *search);

/* NULL, with the search halted, if out of memory. */
Frame *frame_push(Worker *worker);

static inline void frame_pop(Worker *worker) {
    worker->frame = worker->frame->above;
}

static inline bool search_is_halted(const Search *search) {
    return atomic_load_explicit(&search->halted, memory_order_relaxed);
}

static inline bool worker_must_stop(const Worker *worker) {
    return search_is_halted(worker->search) ||
           atomic_load_explicit(worker->job_done, memory_order_relaxed);
}

static inline bool is_shared(const Search *search, const Position *position) {
    return position->count >= search->shared_size;
}

static inline Fingerprint guess_key(const Search *search, const Position *position, int column) {
    return fact_key(position->key, ABOUT_GUESS, search->table.guess_of[column]);
}

/* Cheaper facts are not saved. The bar rises with the number of workers to spare the disk, up to
 * about a tenth of a millisecond's work. */
static inline int cost_worth_keeping(const Search *search) {
    return min_int(13 + (31 - __builtin_clz(search->threads * search->ranks)), 17);
}

/* Caches a fact found since the effort stood at `start`, and posts it if that is worth while. */
void worker_learn(Worker *worker, Fact fact, long long start, bool always_post);

/* Notes that the work since the effort stood at `start` could not have been split. */
static inline void worker_end_job(Worker *worker, long long start) {
    if (worker->effort - start > worker->longest_job)
        worker->longest_job = worker->effort - start;
}

/* The rows that a kernel is to read, charged to the worker. */
static inline Slice worker_slice(Worker *worker, const uint16_t *rows, int count) {
    const Search *search = worker->search;
    worker->effort += (long long)(search->table.width / ROW_ALIGNMENT) * count;
    return (Slice){search->table.replies,      search->table.width, rows,           count,
                   search->game->rules.length, search->game->goal,  &search->halted};
}
