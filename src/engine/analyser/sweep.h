/* Valuing the next guesses at one position, as pairs.c does after each first guess. */
#pragma once

#include "engine/analyser/state.h"
#include "engine/position/symmetry.h"

/* The figures of the last row that is wanted so far; zero for none. A guess reaches it by a lower
 * worst, or by the same worst and no greater total. In a ranking by average only the total counts,
 * and the worst is UNCAPPED. */
typedef struct {
    Figures figures;
    bool only_by_total; /* no guess is asked whether it has a lower worst */
} Bar;

/* The bar that this row sets. */
Figures bar_of_row(const Opening *row, bool by_average);

/* What is known before a sweep. It may all be zero. */
typedef struct {
    Bar bar;
    const Total *bounds; /* by guess: on its total, at any cap */
    const Group *group;  /* of the position */
    /* Where the sweep lies in work that runs from 0 to 1. If both are 0, it is all of that. */
    double start;
    double span;
} HeadStart;

/* Gives the rows that it has valued, whatever the status, with those of a class side by side. They
 * include the best `top` of those that reach the bar. */
hb_status sweep_guesses(const Analyser *analyser, const Position *position,
                        const OpeningsRequest *request, HeadStart known, Openings *openings,
                        hb_error *error);

/* Whether some policy that begins so keeps to the cap. */
hb_status can_keep_to(Search *search, const Position *position, Forced forced, int cap, bool *can,
                      hb_error *error);

/* As `value_openings`, for a request for pairs. */
hb_status value_pairs(const Analyser *analyser, const Position *position,
                      const OpeningsRequest *request, Openings *openings, hb_error *error);
