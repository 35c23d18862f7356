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

/* A follow-up table row by row, in constant memory. Needs no closing. */
typedef struct {
    Output output;
    const Game *game;
    AlphabetText alphabet;
    bool ties;
    /* Rows for one guess and reply share their columns up to `secrets`, so those stay in `line`. */
    FollowUp last;
    size_t game_size;
    size_t shared_size;
    char line[2 * (2 * sizeof(CodeName) + sizeof(GameName)) + 256]; /* quotes may double a text */
} FollowUpWriter;

/* Writes the header. */
hb_status follow_up_writer_start(FollowUpWriter *writer, const Output *output, const Game *game,
                                 hb_error *error);

/* A FollowUpSink whose context is the writer. It does not flush. */
hb_status follow_up_writer_add(void *context, const FollowUp *row, hb_error *error);

/* About how many bytes a row takes. */
size_t follow_up_row_size(const Game *game);
