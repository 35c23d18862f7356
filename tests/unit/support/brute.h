/* The optimum by trying everything: no bounds, no symmetry, no order, nothing from the search.
 * A set has a bit for each of the game's secrets. */
#pragma once

#include "game/game.h"

enum { BRUTE_SECRETS = 32, BRUTE_UNCAPPED = BRUTE_SECRETS + 2 };

#define BRUTE_NONE ((Total)1 << 60)

typedef uint32_t Set;
typedef struct Brute Brute;

Brute *brute_create(const Game *game);
void brute_free(Brute *brute);

Set brute_everything(const Brute *brute);
Set brute_part(const Brute *brute, Set set, int guess, Reply reply);
Total brute_weight(const Brute *brute, Set set);
bool brute_allows(const Brute *brute, Set set, int guess);

/* The least total within the cap, or BRUTE_NONE. */
Total brute_total(Brute *brute, Set set, int cap);
Total brute_total_after(Brute *brute, Set set, int guess, int cap);

typedef struct {
    Total total;
    int depth; /* the least at which the total is reached */
    int guess;
} BruteChoice;

BruteChoice brute_value_guess(Brute *brute, Set set, int guess, int cap);

/* Least total, then least depth, then a possible secret, then the lowest code. */
BruteChoice brute_choose(Brute *brute, Set set, int cap);
