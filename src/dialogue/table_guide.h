/* Advice from a table of moves for dates, made for GOAL_IDENTIFY, with no search. */
#pragma once

#include "dialogue/dialogue.h"
#include "files/tables/moves.h"

/* The `advise` of a Guide whose `self` is the address of a pointer to the table. */
hb_status table_advise(void *guide, const Situation *situation, bool afresh, Proposal *proposal,
                       hb_error *error);

/* Writes, sorted, at most `most` of the secrets that the table names. Returns how many. */
int table_secrets(const Move *moves, Code *secrets, int most);
