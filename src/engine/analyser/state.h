/* The inside of an analyser. */
#pragma once

#include "engine/analyser/host.h"

struct Analyser {
    const Game *game;
    AnalyserOptions options;
    const Kernel *kernel;
    Symmetries *symmetries; /* where a stand-in may do, they are made with the first table */
    struct StandIn *stand_in;
    ReplyTable *tables[COLUMNS_FOR_SEARCH + 1]; /* the game's, by ColumnOrder; made when needed */

    Search *search; /* made for the first question that needs it */
    bool out_of_memory;
    /* The position whose replies are stored for all workers, in at most `shared_bytes`. */
    Position *shared;
    ReplyTable *shared_table;
    size_t shared_bytes;

    /* The work in hand. */
    Stop stop;
    hb_progress report;
    double reported_at;
    double timed_from; /* unless 0, the fraction is that of the time from here to the deadline */
    const Position *incumbent_at; /* unless NULL, the search's best policy there is reported */
    int incumbent_cap;
};

/* On one of the game's tables. The caller frees the position. */
hb_status analyser_reach(Analyser *analyser, ColumnOrder order, Steps after, Position **position,
                         hb_error *error);

/* The same for the search, which is created if need be. The position uses a table of stored
 * replies if one fits the memory, and is valid until the next call. */
hb_status analyser_prepare(Analyser *analyser, Steps after, Position **position, hb_error *error);

/* Shows the report, unless one was shown a moment ago. */
void analyser_show_progress(Analyser *analyser);

/* A `watch` for the search. */
bool analyser_watch(void *analyser, int thread);

typedef hb_status SearchUse(Search *search, const Position *position, void *context,
                            hb_error *error);

/* Calls `use` with the search. The time limit, progress and checkpoint apply, but other
 * processes take no part. */
hb_status analyser_lend(Analyser *analyser, const char *stage, Steps after, SearchUse *use,
                        void *context, hb_error *error);

typedef struct {
    Value value; /* after HB_TIMEOUT, the best bound that any worker proved */
    Policy *policy;
    Openings openings;
} Answer;

/* Puts the question to all processes. `stop` is for this question alone. */
hb_status analyser_ask(Analyser *analyser, const Question *question, Stop stop, Answer *answer,
                       hb_error *error);

/* Plays a heuristic. `effort` is as in `Heuristic`. */
hb_status analyser_heuristic(Analyser *analyser, const PolicyRequest *request, long long effort,
                             Stop stop, Policy **policy, hb_error *error);

/* As `analyser_policy`, for FIXED. */
hb_status analyser_fixed(Analyser *analyser, const PolicyRequest *request, PolicyResult *result,
                         hb_error *error);

/* As `analyser_openings`, but it gives the rows that it has valued, whatever the status. */
hb_status value_openings(const Analyser *analyser, const Position *position,
                         const OpeningsRequest *request, Openings *openings, hb_error *error);
