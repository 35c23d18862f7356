/* A thread that does all of a search's dealings with the world, so that the workers never wait: it
 * watches the clock, reports progress, and carries facts to the checkpoint and the other ranks. */
#pragma once

#include "analysis/checkpoint/journal.h"
#include "analysis/run.h"

typedef struct {
    Stop stop;
    Journal *journal;  /* may be NULL, as may `progress` */
    Standing standing; /* what is known before the search begins */
    int incumbent_cap; /* unless 0, the search's best policy within this cap is reported too */
    double
        timed_from; /* unless 0, progress is the share that has passed of the time between these */
    double timed_to;
    ProgressFunction *progress;
    StandingFunction *report; /* in its place */
    void *progress_context;
    bool among_ranks;
} Errands;

typedef struct Monitor Monitor;

/* Lets the search run, until the stop is due, the checkpoint fails, or rank 0 is done. */
hb_status monitor_start(Search *search, const Errands *errands, Monitor **monitor, hb_error *error);

/* Waits for the last facts and frees the monitor. Returns `status`, or the checkpoint's failure. */
hb_status monitor_finish(Monitor *monitor, hb_status status, hb_error *error);
