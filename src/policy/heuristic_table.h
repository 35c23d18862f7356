/* What each scored heuristic comes to after each opening. */
#pragma once

#include "base/stop.h"
#include "policy/strategy.h"

/* A row of heuristics.csv. */
typedef struct {
    Strategy strategy;
    Code guess;
    int worst;
    Total total;
} HeuristicRow;

/* By strategy, and then by (worst, total, guess). `rows` comes from malloc. */
typedef struct {
    HeuristicRow *rows;
    int count;
} HeuristicTable;

typedef struct {
    const Code *firsts; /* allowed guesses, in any order; NULL for all */
    int first_count;
    int threads; /* 0 is OpenMP's choice */
    Stop stop;
    /* Unless it is NULL, one thread at a time tells this what fraction of the rows is done. */
    void (*progress)(void *context, const char *stage, double fraction);
    void *context;
} HeuristicTableRequest;

/* Each row has the figures of `heuristic_policy` with that opening. HB_TIMEOUT, with no rows, once
 * the stop is due. */
hb_status heuristic_table_fill(const Game *game, const HeuristicTableRequest *request,
                               HeuristicTable *table, hb_error *error);

/* Puts the rows in their order. */
void heuristic_table_sort(HeuristicTable *table);
