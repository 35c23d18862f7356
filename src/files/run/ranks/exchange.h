/* What ranks tell each other as they search: their claims, and the facts that they have found. */
#pragma once

#include "engine/search/search.h"
#include "files/run/ranks/ranks.h"

enum { EXCHANGE_FACTS = 1 << 14 }; /* from one rank in one round */

typedef struct Exchange Exchange;

/* NULL if out of memory. Free it with `free`. */
Exchange *exchange_create(Search *search);

/* To be called before the round's facts are collected, so that no claim is seen to end before its
 * result arrives. */
void exchange_note_claims(Exchange *exchange);

/* One round, in which all ranks take part. `heard` gets the facts of all, until the next round.
 * Returns rank 0's `finished`. */
bool exchange_round(Exchange *exchange, Facts found, bool finished, Facts *heard);
