/* A set whose guesses are to be refuted, and the one in hand: its cost is the sum of its parts'
 * bounds, which must be raised until that is enough. */
#pragma once

#include "engine/proof/formula.h"
#include "engine/proof/prover.h"
#include "engine/search/evidence.h"

/* A part that a step could raise. */
typedef struct {
    const Position *part;
    Total least;
    Total goal; /* a bound that it could be given */
    bool exact; /* it could be given no more */
    bool has_images;
} Term;

typedef struct {
    Prover prover;
    Examination *examination;
    const Position *set; /* with the reach that the checker is told of */
    int cap;             /* of the parts */
    Formula formula;
    Total need;
    Total least; /* that any guess so far is shown to cost */
    /* The guess in hand. */
    Total total;
    Term *terms;    /* largest first */
    Images *images; /* for each term; they are expensive, and so are found when first needed */
    int count;
} Refutation;

/* With `branches` 0 it finds the set's own. False if the prover must stop. Close it in either case.
 */
bool refutation_open(Refutation *refutation, Prover prover, const Position *set, int cap,
                     int branches);
void refutation_close(Refutation *refutation);

/* Takes up a guess, with the formula's bound for each part. */
void refutation_take(Refutation *refutation, int column);

/* The guesses that the formula may leave under `budget`, one or more of each class of `group`. */
Shortlist refutation_list(Refutation *refutation, Total budget, Group *group);

/* The least that the formula gives for any guess: what one `bound` step can show without leaning on
 * another. */
Total static_bound(Prover prover, const Position *set, int cap);

/* Writes that step, or a `bound` step that leans on others. Both note it in the ledger. */
void write_static_bound(Prover prover, const Position *set, int cap, Total bound);
void write_bound(Prover prover, const Position *set, int cap, Total bound, int branches,
                 const Group *group);
