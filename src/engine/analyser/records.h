/* What an analysis finds. */
#pragma once

#include "engine/game/game.h"

/* A row of follow_ups.csv or all_follow_ups.csv. Its figures count the first guess. */
typedef struct {
    Code guess;
    Code follow_up; /* NO_CODE where the game is over */
    Reply reply;
    int secrets;
    Total weight;
    int worst; /* 0, as is `total`, where the follow-up cannot keep to the opening's worst */
    Total total;
    int ties; /* second guesses that reach both figures; 0 if not counted, or the game is over */
} FollowUp;

/* A row of first_guesses.csv. */
typedef struct {
    Code guess;
    Code class; /* the lowest guess equivalent by symmetry */
    int worst;
    Total total;
    Total min_total;
    int parts;
    int largest_part;
    bool possible;        /* the guess may be the secret */
    FollowUp *follow_ups; /* `parts` of them, by hits and then blows; NULL unless asked for */
} Opening;

/* Ordered by (worst, total, guess). */
typedef struct {
    Opening *rows;
    int count;
    bool ties;    /* whether they were counted */
    Total weight; /* of the secrets that the averages are over */
} Openings;

void openings_clear(Openings *openings);
