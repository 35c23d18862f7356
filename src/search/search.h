/* All that the search offers. It answers one question: the least total for some secrets within a
 * cap on depth. Secrets and guesses are indices into the game's. */
#pragma once

#include "base/stop.h"
#include "game/symmetry.h"
#include "search/value.h"

/* Checkpoints record the revision, and drop the facts of any before the first sound one. Raise the
 * first whenever a pruning rule changes, and both when an unsound one is mended. */
enum { SEARCH_REVISION = 1, FIRST_SOUND_REVISION = 1 };

typedef struct Search Search;
typedef struct Worker Worker;

/* Zero and NULL mean the default. */
typedef struct {
    int threads;
    size_t memory; /* bytes, for table and cache */
    const char *kernel;
    const struct Tuning *tuning;
    int rank;
    int other_ranks;
    bool collected; /* whether anyone will call `search_collect` */
} SearchOptions;

/* The game must outlive the search. HB_TIMEOUT once `stop` is due. */
hb_status search_create(const Game *game, const SearchOptions *options, const Stop *stop,
                        Search **search, hb_error *error);
void search_free(Search *search);
const Game *search_game(const Search *search);

/* What the number of secrets alone proves. Needs no search. */
Value game_bound(const Game *game, int cap);

/* What the questions from here on mean; all zero at first. Facts of different scopes never meet.
 * Not for use during `search_run`, and positions do not outlast it. */
typedef struct {
    int width;       /* unless 0, only this many guesses count at each position: see narrow.h */
    bool depth_only; /* queries are free, so a total is 0 or NO_POLICY */
} Scope;

void search_set_scope(Search *search, Scope scope);

/* Positions: the secrets still possible. */

/* The most that any one guess does to a set, and so to any subset. */
typedef struct {
    uint16_t branches; /* parts; under hit, all but the winning one */
    uint16_t merit;    /* under hit: a guess's branches, plus two if it can win */
} Reach;

typedef struct {
    const uint16_t *rows; /* see `position_secret` */
    int count;
    Reach reach; /* of these secrets or of any set that holds them */
    Fingerprint key;
    Total weight;
    Reply reply; /* that leads here */
} Position;

Position search_root(const Search *search);
/* `secrets` holds their indices, in any order. It is overwritten, and must outlive the position. */
Position position_of(const Search *search, uint16_t *secrets, int count);
int position_secret(const Search *search, const Position *position, int member);
bool position_is_over(const Search *search, const Position *position);
bool guess_is_allowed(const Search *search, const Position *position, int guess);
/* Whether the guess splits the position, or hits its only secret. */
bool guess_tells(const Search *search, const Position *position, int guess);

typedef struct {
    Position *parts; /* in the order of tables; NULL if out of memory. Free them with `free` */
    int count;
} Split;

Split split_create(const Search *search, const Position *position, int guess);

/* Jobs. Several workers may be in one job at once. Each works out the answer in memory of its own,
 * and writes it only if `job_finish` says so, which it never does for a search cut short. */
typedef void Job(Worker *worker, void *context, int job);
bool job_finish(Worker *worker);
bool worker_must_stop(const Worker *worker);
const Search *worker_search(const Worker *worker);
/* For a job that shares out work of its own: how far that is, from 0 to 1. */
void worker_show_progress(Worker *worker, double fraction);
void worker_out_of_memory(Worker *worker);

/* Sets all threads to the jobs. `name` tells this list from others, and must be the same on all
 * ranks. HB_TIMEOUT if the search is halted first; HB_ERROR if two facts contradict each other. */
hb_status search_run(Search *search, Fingerprint name, int count, Job *job, void *context,
                     hb_error *error);

/* Questions, for use in a job. Every answer is true: exact, or a lower bound that reaches the
 * budget (NO_POLICY where the cap cannot be kept). Only a worker that must stop may say less. */
Value solve(Worker *worker, const Position *position, int cap, Total budget);
Value solve_guess(Worker *worker, const Position *position, int guess, int cap, Total budget);

/* Lowers the depth of a guess's exact value to the least at which its total is reached. */
Value least_depth(Worker *worker, const Position *position, int guess, Value value);

typedef struct {
    Value value;
    int guess;
} Choice;

/* What an exact strategy plays: least total, least worst, a possible secret, the lowest code; in
 * any other scope, the likeliest guess of least total. The
 * position must need a guess and have a policy within `cap`. False if the worker must stop. */
bool choose(Worker *worker, const Position *position, int cap, Choice *choice);
/* How many guesses reach the choice's total and depth. */
int count_ties(Worker *worker, const Position *position, Choice choice);
/* `choose` for each image of the position under `ways`, which are symmetries of the game. */
bool choose_for_images(Worker *worker, const Position *position, int cap, const Symmetry *ways,
                       int count, Choice *choices);

/* For one other thread, which watches the search while it runs. */

void search_halt(Search *search, bool halted);
/* Where the next jobs lie in work that runs from 0 to 1, and an estimate of how far they are. */
void search_set_stretch(Search *search, double start, double span);
double search_progress(const Search *search);

/* The least total that the search has a policy for, or NO_POLICY. */
Total search_incumbent(const Search *search, int cap);

/* Moves out up to `room` new facts, and returns their number. */
int search_collect(Search *search, Fact *facts, int room);
bool search_would_keep(const Search *search, Fact fact);
void search_hear(Search *search, Facts facts);

/* A bit for each piece of work that is in hand on this rank, or on the others. */
enum { CLAIM_WORDS = 128 };
void search_own_claims(const Search *search, uint64_t claims[CLAIM_WORDS]);
void search_hear_claims(Search *search, const uint64_t claims[CLAIM_WORDS]);

typedef struct {
    const char *kernel;
    long long nodes;          /* positions searched; repeatable on one thread */
    double longest_job_share; /* the largest share of the work that could not be split */
} SearchStatistics;

SearchStatistics search_statistics(const Search *search);
