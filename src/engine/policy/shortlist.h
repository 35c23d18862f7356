/* Which guesses a heuristic rates when it has no time for all of them. */
#pragma once

#include "engine/policy/heuristic.h"

/* A game's table with its columns shuffled, so that any run of them is a fair sample. NULL if out
 * of memory. */
ReplyTable *shortlist_table(const ReplyTable *whole);

typedef struct {
    Column *columns; /* ascending */
    int count;
} Shortlist;

/* Lists guesses that the position allows and that tell something, so few that the heuristic's
 * `effort` covers rating them too. It may find none if no secret can be guessed. The position has
 * two secrets or more, and is on such a table. The caller frees the columns whatever the status.
 * HB_TIMEOUT once the stop is due, and HB_ERROR if out of memory. */
hb_status shortlist_draw(const Heuristic *heuristic, const Position *position, int threads,
                         Shortlist *list);
