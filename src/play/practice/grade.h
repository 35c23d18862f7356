/* What a guess cost: the least total of its position when that guess comes first, less the least
 * total there, both at any depth. */
#pragma once

#include "analyser/analyser.h"

/* A search that runs out of time leaves a policy, whose total may be above the least. */
typedef enum {
    EXACTLY,
    AT_MOST,  /* the best is known, but not how well the guess can be followed up */
    AT_LEAST, /* the other way round */
    ROUGHLY,  /* neither is known */
    UNKNOWN   /* there was no time for even one policy each */
} Certainty;

typedef struct {
    int secrets; /* before the guess */
    Code best;   /* the guess itself if it lost nothing; NO_CODE if the game was already over */
    Total loss;
    Total weight; /* of the position: the cost on average is `loss` over this */
    Certainty certainty;
} Grade;

typedef struct {
    const Game *game;
    Analyser *analyser;
    const Policy *optimum; /* a policy of the least total for the whole game, or NULL */
    double seconds;        /* for one guess */
} Grader;

/* Grades the guess of `steps[index]`. */
hb_status grade_guess(const Grader *grader, const Step *steps, int index, Grade *grade,
                      hb_error *error);
