/* How the scored heuristics rate a guess by its parts. */
#pragma once

#include "game/scorer.h"
#include "policy/strategy.h"

/* Some of a game's secrets, by their indexes. */
typedef struct {
    int *secrets;
    int count;
} SecretSet;

/* Puts the set into `sorted`, part after part, keeping its order within each. The part for a reply
 * runs from `starts[reply]` to `starts[reply + 1]`. */
void set_split(const Game *game, SecretSet set, Code guess, int *sorted,
               int starts[MAX_REPLIES + 1]);

/* Whether the guess has more than one part. */
bool tells_something(const Game *game, SecretSet set, Code guess);

/* Every rule is a cost to make least, in integers, so that all machines agree on it. Squared
 * weights take 96 bits. */
typedef __int128 Cost;

typedef struct {
    const Game *game;
    Strategy strategy;
    bool weighs;       /* parts are weighed, not counted */
    int64_t of_size[]; /* the cost of a counted part */
} Rating;

/* NULL if out of memory. Free it with `free`. */
Rating *rating_create(const Game *game, Strategy strategy);

/* The guesses whose parts fit the first-level cache together. */
enum { RATED_TOGETHER = TALLY_WIDTH };

/* `guesses` holds `count` of them, at most RATED_TOGETHER. False if out of memory. */
bool rate_guesses(const Rating *rating, SecretSet set, const Scorer *guesses, int count,
                  Cost *costs);

/* How far above the least cost a guess still ties. */
Cost rating_tolerance(const Rating *rating, SecretSet set);

/* The cost of a guess that leaves each secret a part of its own, where parts are counted. */
Cost rating_of_perfect(const Rating *rating, SecretSet set);
