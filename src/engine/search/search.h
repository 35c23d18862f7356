/* The search answers one question: the least total for a position within a cap on depth. Guesses
 * are indices into the game's, and positions are on tables in COLUMNS_FOR_SEARCH. */
#pragma once

#include "engine/game/forced.h"
#include "engine/position/symmetry.h"
#include "engine/search/value.h"

/* Checkpoints record the revision, and drop the facts of any before the first sound one. Raise the
 * first whenever a pruning rule changes, and both when an unsound one is mended. */
enum { SEARCH_REVISION = 4, FIRST_SOUND_REVISION = 1 };

typedef struct Search Search;
typedef struct Worker Worker;

typedef struct {
    int threads;
    size_t cache_bytes;
    size_t table_bytes;          /* for all the tables that workers cut for their positions */
    const struct Tuning *tuning; /* NULL for the default */
    int rank;
    int other_ranks;
    bool collected; /* whether anyone will call `search_collect` */
    /* Unless it is NULL, each worker calls this every millisecond or so. True halts the search. */
    bool (*watch)(void *context, int thread);
    void *context;
} SearchOptions;

/* The symmetries, and their game, must outlive the search. NULL if out of memory. */
Search *search_create(const Symmetries *symmetries, const SearchOptions *options);
void search_free(Search *search);

/* Between two runs. The cache is kept. False if out of memory, and the search must then be freed.
 */
bool search_set_threads(Search *search, int threads);

/* About what the workers need besides tables and cache. */
size_t search_working_bytes(const Game *game, int threads);

/* What the number of secrets and their weights alone prove. Needs no search. */
Value position_bound(const Position *position, int cap);

/* What the questions from here on mean; all zero at first. Facts of different scopes never meet.
 * Not for use during `search_run`. */
typedef struct {
    int width;       /* unless 0, only this many guesses count at each position: see narrow.h */
    bool depth_only; /* queries are free, so without `spare` a total is 0 or NO_POLICY */
    /* With `depth_only` and a cap: a secret is late, and costs its weight, if it is finished with
     * fewer than this many queries of the cap left. */
    int spare;
} Scope;

void search_set_scope(Search *search, Scope scope);

/* Tasks. Several workers may be in one task at once. Each works out the answer in memory of its
 * own, and writes it only if `task_finish` says so, which it never does for a search cut short. */
typedef void Task(Worker *worker, void *context, int task);
bool task_finish(Worker *worker);
bool worker_must_stop(Worker *worker);
void worker_out_of_memory(Worker *worker);
/* For a task's work outside the search, in about nanoseconds, so that it is watched too. */
void worker_spend(Worker *worker, long long effort);

/* Sets all threads to the tasks. `name` tells this list from others, and must be the same on all
 * ranks. HB_TIMEOUT if the search is halted first; HB_ERROR if two facts contradict each other, or
 * memory runs out. */
hb_status search_run(Search *search, Fingerprint name, int count, Task *task, void *context,
                     hb_error *error);
bool search_ran_out_of_memory(const Search *search);

/* Questions, for use in a task. Every answer is true: exact, or a lower bound that reaches the
 * budget (NO_POLICY where the cap cannot be kept). Only a worker that must stop may say less. */
Value solve(Worker *worker, const Position *position, int cap, Total budget);
Value solve_guess(Worker *worker, const Position *position, int guess, int cap, Total budget);

/* For the policies that begin so. Where more than one guess is forced, the game bars none. */
Value solve_opening(Worker *worker, const Position *position, Forced forced, int cap, Total budget);

enum { MOST_IN_REASON = 32 };

/* A few secrets that by themselves cannot be finished within a cap, and have none to spare. */
typedef struct {
    SecretIndex secrets[MOST_IN_REASON]; /* ascending */
    int count;                           /* 0 if no such secrets were found */
} Reason;

/* The same on any threads, unless the worker must stop. */
Reason find_reason(Worker *worker, const Position *position, int cap);

/* Lowers the depth of a guess's exact value to the least at which its total is reached. */
Value least_depth(Worker *worker, const Position *position, int guess, Value value);

typedef struct {
    Value value;
    int guess;
} Choice;

/* What an exact strategy plays: least total, least worst, a possible secret, the lowest code. In
 * any other scope it is the likeliest guess of least total. The position must need a guess and have
 * a policy within `cap`. False if the worker must stop. */
bool choose(Worker *worker, const Position *position, int cap, Choice *choice);
/* How many guesses reach the choice's total and depth. */
int count_ties(Worker *worker, const Position *position, Choice choice);
/* `choose` for each image of the position under `ways`, which are symmetries of the game. */
bool choose_for_images(Worker *worker, const Position *position, int cap, const Symmetry *ways,
                       int count, Choice *choices);

/* The rest is for any thread that watches the search while it runs. */

void search_halt(Search *search, bool halted);
/* Where the next tasks lie in work that runs from 0 to 1, and an estimate of how far they are. */
void search_set_stretch(Search *search, double start, double span);
double search_progress(const Search *search);

/* The least total that the search has a policy for, or NO_POLICY. */
Total search_incumbent(const Search *search, const Position *position, int cap);

/* Moves out up to `most` new facts, and returns their number. */
int search_collect(Search *search, Fact *facts, int most);
bool search_would_keep(const Search *search, Fact fact);
void search_hear(Search *search, Facts facts);

/* A bit for each piece of work that is in hand on this rank, or on the others. */
enum { CLAIM_WORDS = 128 };
void search_own_claims(const Search *search, uint64_t claims[CLAIM_WORDS]);
void search_hear_claims(Search *search, const uint64_t claims[CLAIM_WORDS]);

typedef struct {
    long long nodes;          /* positions searched; repeatable on one thread */
    double longest_job_share; /* the largest share of the work that could not be split */
    long long shared_writes;  /* to memory that threads share: facts, claims and commons */
} SearchStatistics;

SearchStatistics search_statistics(const Search *search);
