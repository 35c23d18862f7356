/* Whether a certificate's statement is the one that a result claims, once their game is the same.
 */
#pragma once

#include "cli/coverage/same_game.h"
#include "files/tables/read/table_read.h"

typedef enum { PROVED, PROVED_IN_PART, NOT_COVERED, MISMATCH, VERDICTS } Verdict;

/* Each says in `reason` what is proved, or why not. */
Verdict cover_openings(const Match *match, const Table *table, hb_error *reason);

/* The row's strategy must be exact. */
Verdict cover_row(const Match *match, const Summary *row, Strategy strategy, hb_error *reason);

/* The policy must have been replayed. A policy does not record what was asked for, so `row` is the
 * row that does. Without one, it is held to the certificate's conditions. */
Verdict cover_policy(const Match *match, const Policy *policy, const Summary *row,
                     hb_error *reason);

typedef struct {
    char text[400];
} Phrase;

/* As "optimal-worst, opening with 0123: worst 4, total 385". */
Phrase statement_text(const Match *match);
