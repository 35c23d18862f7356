/* What the formula alone says of all the guesses for a set. */
#pragma once

#include "proof/prover.h"

/* The most parts that a guess leaves, the guesses whose price may be under a target, and a bound
 * for the others. */
typedef struct {
    Formula formula;
    Group group;
    uint16_t *guesses; /* one for each class under the group */
    int count;
    Total others;
} Survey;

/* `steps` and `guesses` need room for the set and for all guesses. */
void survey_guesses(Prover *prover, const Subset *set, int cap, Total need, uint16_t *steps,
                    uint16_t *guesses, Survey *survey);

/* The least price of any guess: what one `bound` step can claim without leaning on another. */
Total static_bound(Prover *prover, const Subset *set, int cap);

/* What `static_bound` gave before, or -1. */
Total noted_static_bound(const Proof *proof, uint64_t key, int cap);

/* Writes that step. */
void write_static_bound(Prover *prover, const Subset *set, int cap, Total bound);

/* Writes a `bound` step, and notes it in the ledger. */
void write_bound(Prover *prover, const Subset *set, int cap, Total bound, const Group *group);
