/* What each scored heuristic comes to after each opening. */
#pragma once

#include "engine/policy/strategy.h"
#include "engine/position/symmetry.h"
#include "engine/system/stop.h"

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
    bool classes; /* only the lowest of those in each class */
    const Symmetries *symmetries;
    int threads;
    Stop stop;
    void (*progress)(void *context, double fraction); /* on the caller's thread */
    void *context;
} HeuristicTableOptions;

/* Each row has the figures of `heuristic_policy` with that opening. HB_TIMEOUT, with no rows, once
 * the stop is due. */
hb_status heuristic_table_fill(const Position *start, const HeuristicTableOptions *options,
                               HeuristicTable *table, hb_error *error);

/* Puts the rows in their order. */
void heuristic_table_sort(HeuristicTable *table);
