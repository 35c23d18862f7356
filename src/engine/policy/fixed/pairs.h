/* The pairs of secrets that some guesses leave together, and what one more guess does to them. */
#pragma once

#include "engine/position/position.h"
#include "engine/system/stop.h"

typedef struct {
    const Position *position;
    /* By member: the sum of `reply_print` over the guesses. Equal sums stand for equal replies. */
    uint64_t *prints;
    int *earlier; /* by member: the last one before it with the same sum, or -1 */
    int *slots;   /* a hash table of members */
    size_t mask;
    long long count; /* of the pairs */
    Row *rows;       /* two for each pair that is listed */
    int listed;      /* all of them or, if there are very many, a sample */
    int largest;     /* the most secrets that are together */
    int *sizes;
    uint16_t *left; /* by column, after `pairs_try_all` */
    uint8_t *buffer;
    long long effort; /* about a nanosecond each */
} Pairs;

/* With no guess yet. False if out of memory. Clear them in either case. */
bool pairs_open(Pairs *pairs, const Position *position);
void pairs_clear(Pairs *pairs);

/* These two change the guesses. Each place in the list holds one at a time. */
void pairs_add_guess(Pairs *pairs, int place, int column);
void pairs_drop_guess(Pairs *pairs, int place, int column);

/* Brings `count` and `largest` up to date. */
void pairs_find(Pairs *pairs);

/* Lists the pairs found, and counts for each guess those that it would leave together. False if
 * it was stopped first. */
bool pairs_try_all(Pairs *pairs, const Stop *stop);
