/* Lists of guesses whose replies tell all of a position's secrets apart. None of this depends on
 * the clock or on the threads, unless it is stopped. */
#pragma once

#include "engine/position/classes.h"
#include "engine/system/stop.h"

typedef struct {
    Column *columns; /* with space for one more than the forced ones and the secrets */
    int count;
    int forced; /* the first ones, which stay */
} FixedList;

typedef struct {
    const Position *position;
    int threads;
    Stop stop;
    long long effort; /* that one call may spend, in units of about a nanosecond */
} ListSearch;

/* Adds the guess that parts the most pairs, until none is left. */
hb_status list_complete(const ListSearch *search, FixedList *list);

/* These two make a complete list one shorter, and otherwise leave it as it is. */

/* By exchanging guesses. HB_NO if the effort runs out. Each seed takes another path. */
hb_status list_shorten_by_trial(const ListSearch *search, int seed, FixedList *list);

/* By trying every list, of one with no forced guess. HB_NO if there is none, which proves it
 * shortest. HB_TIMEOUT also if the effort runs out. `classes` are those of all guesses. */
hb_status list_shorten_in_full(const ListSearch *search, const Classes *classes, FixedList *list);
