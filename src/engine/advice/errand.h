/* A search that an advisor asks for. It shares nothing with the advisor, so it can run on another
 * thread, or in a browser's worker that may be killed at any moment. */
#pragma once

#include "engine/advice/brief.h"
#include "engine/advice/plan.h"

typedef struct {
    Steps after;
    Code first;             /* the opening to follow up, or NO_CODE for the best of all */
    double seconds;         /* the time that it deserves; 0 if there is nothing to search for */
    bool wants_quick_guess; /* because there is no plan yet */
} Errand;

typedef enum {
    QUICK_GUESS,  /* the only move is a fair guess, with no plan behind it */
    SOME_PLAN,    /* the best so far */
    SAMPLED_PLAN, /* the same, among a sample of the guesses */
    PROVEN_PLAN,  /* the best that the errand allows */
    CAP_HOPELESS  /* there are no moves: it is proven that no plan keeps the cap */
} FindingKind;

typedef struct {
    FindingKind kind;
    Codes moves;
} Finding;

/* The finding lasts only for the call. */
typedef hb_status FindingSink(void *context, Finding finding, hb_error *error);

/* Searches until the stop for a plan within the cap, or failing that for one at any depth, and
 * hands over each finding as it comes. The analyser must be of the brief's game. Running out of
 * time is no failure. */
hb_status errand_run(Analyser *analyser, const Brief *brief, const Errand *errand, Stop stop,
                     FindingSink *sink, void *context, hb_error *error);
