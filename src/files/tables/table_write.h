/* Writes the tables, as CSV, as JSON or aligned, as the Output says. Each function flushes and
 * reports a failed write. */
#pragma once

#include "engine/analyser/records.h"
#include "engine/policy/heuristic_table.h"
#include "engine/policy/policy.h"
#include "files/output/output.h"

hb_status write_first_guesses(const Output *output, const Game *game, const Openings *openings,
                              hb_error *error);

hb_status write_heuristics(const Output *output, const Game *game, const HeuristicTable *table,
                           hb_error *error);

/* The openings must have their follow-ups. Never aligned. It has `ties` if they were counted. */
hb_status write_follow_ups(const Output *output, const Game *game, const Openings *openings,
                           hb_error *error);

/* At least one row. They are of one game, but may differ in their guesses. */
hb_status write_strategies(const Output *output, const Summary *rows, int count, hb_error *error);

/* The columns before the alphabet and the depths, and then NULL. An optional one is there only if
 * some row has a use for it. */
const char *strategies_heading(int column, bool *optional);

hb_status write_policy(const Output *output, const Policy *policy, hb_error *error);

/* As CSV, for the rows of follow_up_rows.h. */
hb_status write_follow_up_header(const Output *output, const Game *game, bool ties,
                                 hb_error *error);
