/* What came of a job, as a JSON object, in which form it is stored and sent between ranks:
 *
 *     status, message, microseconds
 *     row        its cells of strategies.csv by heading, if it gave a policy; empty ones are left
 * out
 *
 * The store adds `question`, `revision`, `policy` and `policy_hash`. */
#pragma once

#include "files/tables/json.h"
#include "library/rows.h"

/* With the text of the policy's file, or NULL. Both are NULL if out of memory. */
typedef struct {
    json_t *record;
    char *policy;
    size_t policy_size;
} Outcome;

/* `status` is that of the request, and `error` says why unless it is HB_OK. `rows` may be NULL. */
Outcome outcome_of(hb_status status, const hb_error *error, const Rows *rows, double seconds);
void outcome_clear(Outcome *outcome);

/* These all take NULL, which is the record of a job that has not been run. */
hb_status record_status(const json_t *record);
const char *record_text(const json_t *record, const char *key); /* empty if it has none */
const json_t *record_cell(const json_t *record, const char *heading);

static inline bool record_is_final(const json_t *record) {
    return record_status(record) == HB_OK || record_status(record) == HB_NO;
}

/* Whether `one` has a policy, and `other` has none or a worse one for this strategy. */
bool record_is_better(const json_t *one, const json_t *other, Strategy strategy);

/* As the column `status` has it. */
const char *status_name(hb_status status);
