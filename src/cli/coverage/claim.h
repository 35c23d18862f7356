/* What a certificate proves, as hitblow-check tells it. The certificate itself is never opened
 * here: the checker reads it once, so it may be a pipe, and what is compared is what was checked.
 */
#pragma once

#include "engine/game/game.h"
#include "engine/policy/strategy.h"

enum { MAX_FORCED_GUESSES = 100 };

/* Which policies were compared, and by what. */
typedef struct {
    Strategy strategy;
    Code forced[MAX_FORCED_GUESSES]; /* --first, and then each --then */
    int forced_count;
    int max_depth; /* 0 if there is none */
    int within;    /* of most-within; else 0 */
} Problem;

typedef struct {
    int worst;
    Total total;
    Total found; /* of most-within */
} Outcome;

typedef struct {
    Code code;    /* first, for `code_compare` */
    Total weight; /* of a secret */
    int worst;    /* of a guess whose figures as an opening are proved; else 0 */
    Total total;
    Total min_total;
} Listed;

/* Sorted by code. */
typedef struct {
    Listed *items;
    int count;
} Roster;

typedef enum { PROVES_OPTIMUM, PROVES_NO_POLICY, PROVES_OPENINGS } ClaimKind;

typedef struct {
    Goal goal;
    Rules rules;
    Restriction restriction;
    char *symbols[MAX_SYMBOLS];
    int symbol_count;
    Roster secrets;
    Roster guesses;
    ClaimKind kind;
    Problem problem;
    Outcome optimum;
    int opening_count;
} Claim;

/* Runs the hitblow-check that is beside this program. HB_NO if the proof does not hold. Whatever
 * the status, the caller clears the claim. */
hb_status claim_check(const char *certificate, Claim *claim, hb_error *error);

void claim_clear(Claim *claim);

/* NULL if the code is not there. */
const Listed *roster_find(const Roster *roster, Code code);

static inline bool claim_has_every_opening(const Claim *claim) {
    return claim->opening_count == claim->guesses.count;
}
