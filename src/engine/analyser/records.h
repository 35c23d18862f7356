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

/* What sets a row of all_follow_ups.csv apart from the others of its opening and reply. */
typedef struct {
    int guess; /* its index */
    int worst; /* these two as in a FollowUp */
    Total total;
} SecondGuess;

/* Receives those rows from several threads at once. Each thread has its number. */
typedef struct {
    /* The rows for the opening and reply of `part`, by their codes. False if out of memory. */
    bool (*take)(void *context, int thread, const FollowUp *part, const SecondGuess *rows,
                 int count);
    /* What this thread has taken since its last call comes next in the table. The calls are made
     * one at a time. */
    hb_status (*emit)(void *context, int thread, hb_error *error);
    void *context;
} FollowUpSink;

/* A row of first_guesses.csv. */
typedef struct {
    Code guess;
    Code class; /* the lowest guess equivalent by symmetry */
    Code first; /* in a ranking of pairs, the guess before it; otherwise 0 */
    Total total;
    Total min_total;
    long long class_size; /* how many openings, or pairs, the row stands for */
    int worst;
    int parts;
    int largest_part;
    bool possible;        /* the guess may be the secret */
    FollowUp *follow_ups; /* `parts` of them, by hits and then blows; NULL unless asked for */
} Opening;

/* Ordered by (worst, total, first, guess). */
typedef struct {
    Opening *rows;
    int count;
    bool ties;    /* whether they were counted */
    Total weight; /* of the secrets that the averages are over */
    bool classes; /* a row stands for its whole class */
    bool pairs;
} Openings;

/* Sorts the rows, by `min_total` first if `by_average`. Unless `top` is 0, it keeps only so many.
 */
void openings_keep_best(Openings *openings, bool by_average, int top);

/* How many openings the rows stand for. */
long long openings_covered(const Openings *openings);

void openings_clear(Openings *openings);
