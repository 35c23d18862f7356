/* Progress on standard error: a bar at a terminal, otherwise a line now and then. */
#pragma once

#include "hitblow.h"

/* Starts zeroed. */
typedef struct {
    char stage[64];
    double stage_start;
    double start_fraction; /* above 0 where a checkpoint had the rest */
    double last_shown;
    bool bar_on_screen;
} Progress;

/* Whether standard error is a terminal that can redraw a line. */
bool progress_has_terminal(void);

/* The context of both is a Progress. The second is for steady work. */
void progress_report(void *context, const hb_progress *report);
void progress_show(void *context, const char *stage, double fraction);

/* For work that tells of itself in one line. */
void progress_line(Progress *progress, const char *line);

/* Takes the bar away, so that other text can follow. */
void progress_clear(Progress *progress);
