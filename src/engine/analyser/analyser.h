/* An analyser answers requests about any position of one game. They share its tables and its
 * cache, so each is quicker for those before it. It touches no file and no signal, and one
 * thread at a time may use it.
 *
 * The words: a request is what a caller wants, such as a policy or a ranking. The analyser turns
 * it into questions (host.h), each of which is one search. A request names its position by
 * Steps, which can be stored and sent; the analyser makes the Position. `max_depth` is the
 * user's option, and is 0 if not given. A cap is the depth that a search keeps to, and is
 * UNCAPPED for none. */
#pragma once

#include "engine/analyser/records.h"
#include "engine/policy/build.h"
#include "engine/policy/heuristic_table.h"
#include "engine/policy/strategy.h"
#include "engine/system/stop.h"

typedef struct Analyser Analyser;

/* Some queries and their replies, from the start of the game. Some secret must fit them. */
typedef struct {
    const Step *items;
    int count;
} Steps;

/* Called some times a second, on the thread that does the work. */
typedef void ProgressFunction(void *context, const hb_progress *report);

/* Zero and NULL mean the default. */
typedef struct {
    int threads;
    size_t memory; /* bytes, for tables and cache */
    const char *kernel;
    const struct Tuning *tuning;
    Stop stop; /* once it is due, requests return HB_TIMEOUT */
    ProgressFunction *progress;
    void *progress_context;
    const struct Host *host; /* see host.h */
    /* For advice to a person who waits. In a game of more than 65,536 codes, the answer about a
     * policy or a quick guess may then come from a sample: see stand_in.h. */
    bool sampling;
} AnalyserOptions;

/* The game must outlive the analyser. */
hb_status analyser_create(const Game *game, const AnalyserOptions *options, Analyser **analyser,
                          hb_error *error);
void analyser_free(Analyser *analyser);

/* For the requests from here on. */
void analyser_set_stop(Analyser *analyser, Stop stop);
/* Likewise, and the cache is kept. After a failure the analyser can only be freed. */
hb_status analyser_set_threads(Analyser *analyser, int threads, hb_error *error);

typedef struct {
    Strategy strategy;
    Code first;    /* NO_CODE leaves the opening free */
    int max_depth; /* 0 for none */
    int width;     /* of a narrow search, for an exact strategy; 0 for a full one */
    Steps after;   /* the policy and its figures are for the game from there on */
    Codes then;    /* follow `first`: see Forced */
    int within;    /* for MOST_WITHIN */
    /* Set if the openings have been valued already. The optimum is then in the cache, so a run
     * with a time limit need not look for lesser policies first. */
    bool at_hand;
    /* May be NULL. A run with a time limit calls it with each better policy that it finds. */
    void (*improved)(void *context, const Policy *best);
    void *context;
    int seed; /* for RANDOM_POSSIBLE */
} PolicyRequest;

static inline Forced request_forced(const PolicyRequest *request) {
    return (Forced){request->first, request->then};
}

/* HB_ERROR, with the reason, where the parts of a request do not go together or with the game. */
hb_status request_check(const PolicyRequest *request, const Game *game, hb_error *error);

/* The depth that its policies must keep to, or UNCAPPED. */
int request_cap(const PolicyRequest *request, const Game *game);

typedef struct {
    Policy *policy; /* the caller frees it, whatever the status */
    bool proven;
    bool sampled;    /* only some of the guesses were looked at */
    int least_worst; /* no policy with the request's opening is shallower; 0 if not asked */
    /* A bound on the total of every policy that has the request's opening and is no deeper than
     * `policy`. NO_BOUND if none was proven. */
    Total lower_bound;
    Figures too_deep; /* of the shallowest policy that was found and breaks `max_depth`; or zero */
    Total most_found; /* no policy with that opening finishes more weight in time; or NO_BOUND */
} PolicyResult;

/* Any strategy. HB_NO if it cannot keep to `max_depth`. With HB_TIMEOUT comes the best policy so
 * far, or NULL if there is none yet; a narrow search that finds none gives that status too. */
hb_status analyser_policy(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                          hb_error *error);

/* The row of strategies.csv for a result that has a policy. Clear it whatever the status. */
hb_status request_summarise(const Game *game, const PolicyRequest *request,
                            const PolicyResult *result, Summary *summary, hb_error *error);

/* As `quick_guess`. It heeds an interrupt, but not the deadline. */
hb_status analyser_quick_guess(Analyser *analyser, Steps after, Code *guess, hb_error *error);

typedef struct {
    const Code *firsts; /* allowed guesses, in any order; NULL for all */
    int first_count;
    bool follow_ups;
    bool skip_useless; /* leave out a guess that neither tells anything nor wins */
    bool ties;         /* count them for each follow-up */
    Steps after;       /* the openings are those of the game from there on */
    /* How many of the best rows are wanted; few are quicker than all. If it is not 0, HB_TIMEOUT
     * still gives the best of the rows that were valued in time. */
    int top;
    bool by_average; /* the rows go by `min_total` first */
    /* Played first, as in Forced. The rows are then for the guess to fix next, with the figures of
     * the whole game and no follow-ups. */
    Codes forced;
    bool classes; /* only the lowest wanted guess of each class gets a row */
    /* Every guess in turn is forced, and the rows of all are ranked together. It goes with neither
     * `firsts`, `forced` nor `follow_ups`. */
    bool pairs;
} OpeningsRequest;

/* Values first guesses exactly. */
hb_status analyser_openings(Analyser *analyser, const OpeningsRequest *request, Openings *openings,
                            hb_error *error);

/* Each scored heuristic after each opening of the request, at the start of the game. */
hb_status analyser_heuristics(Analyser *analyser, const OpeningsRequest *request,
                              HeuristicTable *table, hb_error *error);

/* How many rows `analyser_all_follow_ups` gives for these openings; needs no search. */
hb_status analyser_count_all_follow_ups(Analyser *analyser, const OpeningsRequest *request,
                                        long long *rows, hb_error *error);

/* Every second guess of the game that tells something, in the order of `openings`, replies and
 * codes, in memory that does not grow with their number. `openings` must have their follow-ups. */
hb_status analyser_all_follow_ups(Analyser *analyser, const Openings *openings,
                                  const FollowUpSink *sink, hb_error *error);

typedef struct {
    const char *kernel;
    int threads;
    long long nodes;
    double longest_job_share;
    long long shared_writes; /* these three as in engine/search/search.h */
} AnalyserStatistics;

AnalyserStatistics analyser_statistics(const Analyser *analyser);
