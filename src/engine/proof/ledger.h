/* What the writer remembers, as a map from key to number that all threads share without a lock.
 * It may forget any entry, which costs a repeated line and nothing else. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Ledger Ledger;

/* Starts small and grows to at most about `bytes`. NULL if out of memory. */
Ledger *ledger_create(size_t bytes);
void ledger_free(Ledger *ledger);

/* Keys must look random. 0 where there is no entry. */
uint64_t ledger_get(const Ledger *ledger, uint64_t key);
void ledger_put(Ledger *ledger, uint64_t key, uint64_t value);
