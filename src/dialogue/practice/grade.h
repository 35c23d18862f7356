/* What a guess cost: the least total of its position when that guess comes first, less the least
 * total there. Each is within the cap, if there is one and it can be kept. */
#pragma once

#include "dialogue/search_advisor.h"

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
    bool risky; /* the best guess is sure to keep to the cap, and this one is proven not to be */
} Grade;

/* Starts the grade of a guess in what is left of a game. False if it takes a search to finish.
 * `is_last` says that the cap allows no further guess. */
bool grade_at_sight(const Game *rest, Code guess, bool is_last, Grade *grade);

/* Finishes it, from the best plan that was found and the best that opens with the guess. */
void grade_by_plans(const Plan *best, const Plan *taken, Grade *grade);

typedef struct {
    const Game *game;
    SearchAdvisor *advisor; /* for the least total within the cap */
    int max_depth;          /* 0 for none */
    double seconds;         /* for one guess */
} Grader;

/* Grades the guess of `steps[index]`. Go from the last to the first, so that what the advisor
 * found during the game is still there. */
hb_status grade_guess(const Grader *grader, const Step *steps, int index, Grade *grade,
                      hb_error *error);
