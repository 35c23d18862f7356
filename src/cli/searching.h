/* What the commands that search have in common: their options, and the life of a run. */
#pragma once

#include "cli/cli.h"
#include "cli/progress.h"
#include "files/run/run.h"

/* Starts zeroed. */
typedef struct {
    AnalyserOptions options;
    const char *checkpoint;
    bool show_progress;
    bool show_statistics;
    Progress progress;
    Run *run;
    Analyser *analyser; /* the run's */
} Searching;

OptionGroup search_group(Searching *searching);

/* Makes SIGINT and SIGTERM stop the search. Call it before opening files that need tidying. */
void searching_catch_signals(Searching *searching);

bool searching_was_interrupted(const Searching *searching);

hb_status searching_open(Searching *searching, const Game *game, hb_error *error);

/* Closes the run, if it was opened, which saves the checkpoint. Returns `status`, with HB_TIMEOUT
 * explained in `error`, or else the failure to save. */
hb_status searching_close(Searching *searching, hb_status status, hb_error *error);
