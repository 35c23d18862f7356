/* A run answers questions about one game. Its questions share a cache, a checkpoint and, under
 * MPI, the other ranks. */
#pragma once

#include "analysis/records.h"
#include "base/stop.h"
#include "policy/policy.h"
#include "policy/strategy.h"

typedef struct Run Run;
struct Search;

/* Called some times a second, by one thread at a time. `fraction` runs from 0 to 1 in a stage, and
 * evenly enough to tell the time left. */
typedef void ProgressFunction(void *context, const char *stage, double fraction);

/* How the search for one policy stands. Its fraction is only a rough one. */
typedef struct {
    const char *stage;
    double fraction;
    Total best;  /* the total of the best policy so far, or 0 */
    Total bound; /* a proven lower bound on that, or 0 */
} Standing;

/* Takes the place of the ProgressFunction in such a search. */
typedef void StandingFunction(void *context, const Standing *standing);

/* Zero and NULL mean the default. */
typedef struct {
    int threads;
    size_t memory; /* bytes, for tables and cache */
    Stop stop;     /* once it is due, questions return HB_TIMEOUT */
    const char *checkpoint;
    ProgressFunction *progress;
    StandingFunction *standing;
    void *progress_context; /* for both */
    const struct Tuning *tuning;
} RunOptions;

/* The game must outlive the run. */
hb_status run_open(const Game *game, const RunOptions *options, Run **run, hb_error *error);

/* Saves what the checkpoint still lacks, which can fail, and frees the run. Takes NULL. */
hb_status run_close(Run *run, hb_error *error);

typedef struct {
    Strategy strategy;
    Code first;    /* NO_CODE leaves the opening free */
    int max_depth; /* 0 for none */
    int width;     /* of a narrow search, for an exact strategy; 0 for a full one */
} PolicyRequest;

typedef struct {
    Policy *policy; /* the caller frees it, whatever the status */
    bool proven;
    int least_worst; /* no policy with the request's opening is shallower; 0 if not asked */
    /* None with that opening, and no deeper than `policy`, has a lower total. Or NO_BOUND. */
    Total lower_bound;
} PolicyResult;

/* Any strategy. HB_NO if it cannot keep to `max_depth`. With HB_TIMEOUT comes the best policy so
 * far, or NULL if there is none yet; a narrow search that finds none gives that status too. */
hb_status run_policy(Run *run, const PolicyRequest *request, PolicyResult *result, hb_error *error);

/* The row of strategies.csv for a result that has a policy. */
hb_status result_summarise(const Game *game, const PolicyResult *result, Summary *summary,
                           hb_error *error);

typedef struct {
    const Code *firsts; /* allowed guesses, in any order; NULL for all */
    int first_count;
    bool follow_ups;
    bool skip_useless; /* leave out a guess that neither tells anything nor wins */
    bool ties;         /* count them for each follow-up */
} OpeningsRequest;

/* Values first guesses exactly. */
hb_status run_openings(Run *run, const OpeningsRequest *request, Openings *openings,
                       hb_error *error);

/* How many rows `run_all_follow_ups` gives for these openings; needs no search. */
hb_status run_count_all_follow_ups(Run *run, const OpeningsRequest *request, long long *rows,
                                   hb_error *error);

typedef hb_status FollowUpSink(void *context, const FollowUp *row, hb_error *error);

/* Every second guess that tells something, in the order of `openings`, replies and codes, handed
 * over by one thread at a time and in constant memory. `openings` must have their follow-ups. */
hb_status run_all_follow_ups(Run *run, const Openings *openings, FollowUpSink *sink, void *context,
                             hb_error *error);

typedef hb_status SearchUse(struct Search *search, void *context, hb_error *error);

/* Lends the search, on this rank alone, with its clock, checkpoint and progress running. */
hb_status run_with_search(Run *run, const char *stage, SearchUse *use, void *context,
                          hb_error *error);

typedef struct {
    const char *kernel;
    long long nodes;
    double longest_job_share; /* these three as in search/search.h */
    int threads;
    int ranks;
    long long resumed; /* records read from the checkpoint */
} RunStatistics;

RunStatistics run_statistics(const Run *run);
