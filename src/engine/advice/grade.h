/* What a guess cost: the least total of its position when that guess comes first, less the least
 * total there. Each is within the cap, if there is one and it can be kept. */
#pragma once

#include "engine/advice/plan.h"

/* A search that runs out of time leaves a policy, whose total may be above the least. */
typedef enum {
    EXACTLY,
    AT_MOST,  /* the best is known, but not how well the guess can be followed up */
    AT_LEAST, /* the other way round */
    ROUGHLY,  /* neither is known */
    UNKNOWN   /* there was no time for even one policy each */
} Certainty;

/* "exactly", "at most" and so on. */
const char *certainty_name(Certainty certainty);

typedef struct {
    int secrets; /* before the guess */
    Code best;   /* the guess itself if it lost nothing; NO_CODE if the game was already over */
    Total loss;
    Total weight; /* of the position */
    Certainty certainty;
    bool risky; /* the best guess is sure to keep to the cap, and this one is proven not to be */
} Grade;

/* In queries, on average. */
static inline double grade_cost(const Grade *grade) {
    return (double)grade->loss / (double)grade->weight;
}

/* Starts the grade of a guess in what is left of a game. False if it takes plans to finish. */
bool grade_at_sight(const Game *rest, Code guess, bool last_chance, Grade *grade);

/* Finishes it, from the best plan that was found and the best that opens with the guess. */
void grade_by_plans(const Plan *best, const Plan *taken, Grade *grade);
