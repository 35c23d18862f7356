/* The guesses that a heuristic likes best at one position. */
#pragma once

#include "base/stop.h"
#include "policy/rating.h"

typedef struct Greedy Greedy;

/* NULL if out of memory. Threads may share it. */
Greedy *greedy_create(const Game *game, Strategy strategy, const Stop *stop);
void greedy_free(Greedy *greedy);

/* The guesses that tie for best, lowest first: the possible secrets among them if there are any.
 * One may stand for others that end the game just as soon. The set is in order, and the game is not
 * over. The caller frees `best->codes`. HB_TIMEOUT once the stop is due; HB_ERROR is out of memory.
 * On a large set it shares its work through OpenMP tasks. */
hb_status greedy_choose(const Greedy *greedy, SecretSet set, CodeList *best);
