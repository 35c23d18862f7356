/* The work that a batch has left, in the order in which it is dealt out. Every rank has a copy. */
#pragma once

#include "engine/analyser/analyser.h"

typedef struct {
    int entry; /* the batch's, which gets the answer */
    int game;
    PolicyRequest request;
    double time_limit;   /* 0 for none */
    bool was_unfinished; /* in an earlier run, so it is worth a checkpoint from the start */
} Assignment;

/* Assignments of one game that are done one after another, with one analyser. A game's searches are
 * one lot, so that they share its cache. A heuristic has no use for that, and is a lot by itself.
 */
typedef struct {
    int first_assignment, assignment_count;
    int game;
    int part; /* among the game's lots that search, if it has been split */
    bool searches;
    size_t bytes;     /* that let it keep its table of replies, and a cache */
    double cost;      /* a rough guess, in nanoseconds on one thread */
    double cost_left; /* of it and all later lots */
} Lot;

/* Of one search, from about 5,000 secrets and as many guesses. */
#define COST_OF_A_LARGE_GAME 1e9

typedef struct {
    int first, end;
} Lots;

typedef struct {
    const char *folder;
    int threads; /* these two are for each rank, and 0 for the default */
    size_t memory;
    Game **games;
    int game_count;
    Assignment *assignments;
    int assignment_count;
    Lot *lots; /* the most expensive first, so that none is left to run alone at the end */
    int lot_count;
    bool
        together; /* the assignments are too few for the ranks, so all of those share each search */
} Plan;

/* Puts the assignments in order, and makes the lots, which the result `owner` keeps. */
hb_status plan_lots(void *owner, Plan *plan, hb_error *error);

/* Two games of one name and alphabet are the same, since a name has the hash of any list. From
 * malloc, and NULL if out of memory. */
char *game_identity(const Game *game);

/* From rank 0 to the others. There the plan points into the block that is returned, from malloc. */
void plan_send(const Plan *plan);
void *plan_receive(Plan *plan);
