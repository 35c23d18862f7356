/* The advisor's memory: the plans that were found, and the searches that were run. Nothing is
 * forgotten, so what was learnt at a position is still there after an undo, and for its grade. */
#pragma once

#include "engine/advice/brief.h"
#include "engine/advice/plan.h"

/* What has gone into the search at one position, for one opening or for the best of all. */
typedef struct {
    double seconds;
    Code quick_guess; /* NO_CODE if there is none */
    bool cap_hopeless;
    bool finished;
} Effort;

typedef struct {
    const Brief *brief;
    struct Note *notes;
    int count;
} Notebook;

void notebook_clear(Notebook *notebook);

/* Keeps the plan unless this position has one as good with the same opening, so that a promise once
 * made stays true. `traits` is the plan but for its `node` and `keeps_cap`. */
hb_status notebook_add_plan(Notebook *notebook, Steps after, Codes moves, Plan traits,
                            hb_error *error);

/* Of the plans that were found here or that lead here, the best that opens with `first`, or with
 * any guess if that is NO_CODE. It lasts until a plan is added. */
Plan notebook_best_plan(const Notebook *notebook, Steps after, Code first);

Effort notebook_effort(const Notebook *notebook, Steps after, Code first);

/* NULL if out of memory. It lasts until the notebook next changes. */
Effort *notebook_effort_to_change(Notebook *notebook, Steps after, Code first);
