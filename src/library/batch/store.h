/* What a batch keeps in its folder, so that it can be killed at any moment. The file `records` only
 * grows. Version 1 is text:
 *
 *     hitblow batch 1
 *     HASH RECORD
 *
 * with a line for each answer (record.h), of which the last for a question counts. HASH is the
 * XXH64 of the record's text, in 16 hexadecimal digits, and a damaged line is passed over. A record
 * counts only while its policy's file has the hash that it names. So nothing is trusted that a
 * power cut has lost, and the many small jobs need not wait for the disk. */
#pragma once

#include "library/batch/record.h"

typedef struct Store Store;

/* Makes the folder if need be, and keeps other batches out of it. Refuses one whose table or
 * records are not a batch's. Close it whatever the status. */
hb_status store_open(const char *folder, Store **opened, hb_error *error);
hb_status store_close(Store *store, hb_error *error); /* takes NULL */

/* What an earlier run left for the question, or NULL. It belongs to the store. */
json_t *store_find(const Store *store, const char *question);

/* Saves the policy as policies/NAME.csv, and then the record, which gains its path. It replaces no
 * file but the policy of `earlier`, which may be NULL: if the name is taken, it adds a number.
 * Threads may call it at once, for different questions. */
hb_status store_add(Store *store, const char *question, const char *name, const json_t *earlier,
                    const Outcome *outcome, hb_error *error);
