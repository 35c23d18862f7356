/* What a request gives, and the tables that show it. */
#pragma once

#include "engine/analyser/findings.h"
#include "engine/analyser/review.h"
#include "engine/system/stream.h"
#include "library/options.h"

typedef struct Rows {
    Purpose purpose;
    const Game *game;
    bool ready;     /* there are tables to show */
    bool certified; /* the request's certificate is whole */
    /* A ranking has only its openings, and a policy is its first and only strategy. */
    Findings findings;
    /* For a policy: whether its search came to an end, and what it proved. */
    bool finished;
    PolicyResult result; /* its policy belongs to the findings */
    Review review;
    int losses_shown;
    int threads; /* that found them */
} Rows;

/* Makes the rows those of one policy, which they take. There may be none. `request` is NULL for a
 * policy that was loaded or recorded, of which nothing is proven. */
hb_status rows_take_policy(Rows *rows, const Game *game, const PolicyRequest *request,
                           PolicyResult result, hb_error *error);

void rows_clear(Rows *rows);

typedef enum {
    FIRST_GUESSES,
    STRATEGIES,
    POLICY, /* of an analysis, the one for the least worst */
    AVERAGE_POLICY,
    HEURISTICS,
    FOLLOW_UPS,
    REVIEW,
    TABLE_COUNT
} TableName;

/* As in "first_guesses". */
const char *table_name(TableName table);

bool rows_have(const Rows *rows, TableName table);

/* Of a table that they have. */
hb_status rows_write(const Rows *rows, TableName table, const Output *output, hb_error *error);
