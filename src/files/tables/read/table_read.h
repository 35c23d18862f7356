/* Reads any of the tables back, also after a spreadsheet has saved it again. */
#pragma once

#include "engine/analyser/records.h"
#include "engine/policy/heuristic_table.h"
#include "engine/policy/policy.h"
#include "engine/system/warnings.h"

/* Bits, so that a caller can ask for several. */
typedef enum {
    NO_TABLE = 0,
    POLICY_TABLE = 1,
    STRATEGIES_TABLE = 2,
    FIRST_GUESSES_TABLE = 4,
    FOLLOW_UPS_TABLE = 8,
    HEURISTICS_TABLE = 16,
    ANY_TABLE = 31,
    OF_SEVERAL_GAMES = 32 /* is no kind, but allows that in a table of strategies */
} TableKind;

typedef struct {
    TableKind kind;
    GameName game;
    int length;
    /* The sum of the secrets' weights, which is their number if they have none; 0 for follow-
     * ups. Tables of first guesses and of heuristics do not state it. There it is worked out
     * from the rounded averages: any value from `least_weight` to `most_weight` fits them, and
     * `weight` is the likeliest. */
    Total weight;
    Total least_weight;
    Total most_weight;
    int secrets;     /* 0 where the table does not tell */
    bool nameless;   /* a policy that names no game, and was read in the one that was asked for */
    long fault_line; /* after HB_NO */
    /* Of strategies or first guesses: the first line with an average that is not its total's. */
    long wrong_average_line;
    /* Of strategies. If the rows are of several games, only they tell their game and its sizes. */
    bool several_games;
    bool of_batch;
    int jobs_without_figures; /* its rows that were left out */

    /* The rows, in the member for `kind`. */
    Policy *policy;      /* in the file's order, and not verified */
    Summary *strategies; /* in the file's order */
    int strategy_count;
    Openings openings;    /* ordered by (worst, total, guess), without follow-ups */
    FollowUp *follow_ups; /* in the file's order */
    int follow_up_count;
    HeuristicTable heuristics;
} Table;

/* Reads a table of one of the `wanted` kinds. Any other is HB_ERROR, with `table->kind` saying
 * which it was. `length` is that of a list's codes, for putting back leading zeros; 0 takes it from
 * the file. HB_NO is for a policy, read in full, with a row whose depth is not its number of
 * queries. `warnings` may be NULL. Whatever the status, the caller clears the table. */
hb_status table_read(const char *path, unsigned wanted, int length, Table *table,
                     Warnings *warnings, hb_error *error);

typedef struct {
    unsigned wanted;
    int length;
    /* Called at most once, for a policy that names no game. The game must outlast the reading. */
    hb_status (*ask_game)(void *context, const Game **game, hb_error *error);
    void *context;
} TableRequest;

/* The same. With `ask_game`, a policy may also be in another form: our JSON, a game a line, an
 * indented tree, or a bare table of secrets and guesses. In the last three every play weighs 1. */
hb_status table_read_as(const char *path, const TableRequest *request, Table *table,
                        Warnings *warnings, hb_error *error);

/* From the texts of the first three columns, with a plain alphabet. */
hb_status table_name_game(const char *secrets, const char *guesses, const char *goal,
                          GameName *game, hb_error *error);

void table_clear(Table *table);

/* As in "FILE is a policy". */
const char *table_kind_name(TableKind kind);
