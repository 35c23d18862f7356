/* The optimum by trying everything: no bounds, no symmetry, no order, nothing from the search.
 * A set has a bit for each of the game's secrets, and above those the number of a list of allowed
 * guesses, where 0 is the whole list. */
#pragma once

#include "engine/game/game.h"

enum { BRUTE_SECRETS = 32, BRUTE_UNCAPPED = BRUTE_SECRETS + 2 };

#define BRUTE_NONE ((Total)1 << 60)

typedef uint64_t Set;
typedef struct Brute Brute;

static inline int set_size(Set set) {
    return __builtin_popcount((uint32_t)set);
}

static inline int set_first(Set set) {
    return __builtin_ctzll(set);
}

/* With the same guesses allowed; 0 if it has no secret. */
static inline Set set_without(Set set, uint32_t secrets) {
    return set_size(set & ~(Set)secrets) ? set & ~(Set)secrets : 0;
}

Brute *brute_create(const Game *game);
/* From now on a total is the weight of the secrets that are finished with fewer than this many
 * queries of the cap left. Call it first. */
void brute_count_late(Brute *brute, int spare);
void brute_free(Brute *brute);

Set brute_everything(const Brute *brute);
Set brute_part(Brute *brute, Set set, int guess, Reply reply);
Total brute_weight(const Brute *brute, Set set);
bool brute_allows(const Brute *brute, Set set, int guess);

/* The least total within the cap, or BRUTE_NONE. */
Total brute_total(Brute *brute, Set set, int cap);
Total brute_total_after(Brute *brute, Set set, int guess, int cap);

/* For the policies that begin with these guesses, each but the first unless one secret is left. */
Total brute_total_in_turn(Brute *brute, Set set, const int *guesses, int count, int cap);

typedef struct {
    Total total;
    int depth; /* the least at which the total is reached */
    int guess;
} BruteChoice;

BruteChoice brute_value_guess(Brute *brute, Set set, int guess, int cap);

/* Least total, then least depth, then a possible secret, then the lowest code. */
BruteChoice brute_choose(Brute *brute, Set set, int cap);
