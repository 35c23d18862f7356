/* Where a policy loses queries. */
#pragma once

#include "engine/analyser/analyser.h"

/* A position whose guess is not best. */
typedef struct {
    const Step *history; /* points into the policy */
    int depth;           /* the steps of the history */
    int secrets;
    Code guess;
    Code best_guess; /* as optimal-average plays there; NO_CODE if the game was already over */
    /* The least total of the position when it starts with `guess`, less its least total. */
    Total loss;
    int node; /* of the policy's tree */
} Loss;

/* The losses add up to `total - least_total`. */
typedef struct {
    Loss *rows; /* largest first; then the shorter history, then in the order of replies */
    int count;
    Total total;
    Total least_total; /* of the game, at any depth */
} Review;

/* The policy must be verified in the analyser's game from `after` on. Clear the review whatever the
 * status. */
hb_status analyser_review(Analyser *analyser, Steps after, const Policy *policy, Review *review,
                          hb_error *error);

void review_clear(Review *review);
