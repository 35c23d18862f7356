/* The inside of the writer. It asks the search which steps are worth trying, and which guesses the
 * size formula cannot refute. All else it proves by the checker's rules. */
#pragma once

#include <stdatomic.h>

#include "engine/policy/policy.h"
#include "engine/proof/formula.h"
#include "engine/proof/ledger.h"
#include "engine/proof/lines.h"
#include "engine/proof/shelf.h"
#include "engine/search/search.h"

/* A set with a written bound, which its renamed copies can borrow. */
typedef struct {
    Fingerprint key;
    Symmetry back; /* from the canonical image to the set */
} Original;

/* How a set is shown to break a cap. */
typedef enum {
    BY_BOUNDS,
    BY_BOUNDS_ON_TRIAL, /* until that has taken too much */
    BY_CORES,           /* which needs format 3 */
} Method;

/* What the threads share. */
typedef struct {
    Lines lines;
    const Symmetries *symmetries;
    const Position *start;
    int spare; /* or COUNTS_QUERIES */
    Ledger *ledger;
    Original *originals;
    size_t most_originals;
    Shelf *shelf;
    Method method;
    atomic_llong trial_left; /* in pairs of a secret and a guess, for the checker to look at */
    atomic_bool refuted;     /* a step that the search called for is false */
    char apart[128];         /* keeps the writes to the count off the lines that all threads read */
    atomic_size_t original_count;
} Proof;

/* One thread's part. */
typedef struct {
    Proof *proof;
    Worker *worker;
    bool by_members; /* the sets in hand are within a subset, so their history does not name them */
} Prover;

static inline bool trial_has_failed(const Proof *proof) {
    return proof->method == BY_BOUNDS_ON_TRIAL &&
           atomic_load_explicit(&proof->trial_left, memory_order_relaxed) < 0;
}

/* Once it is true, the functions below return at once, having written only true steps. */
static inline bool prover_must_stop(Prover prover) {
    return worker_must_stop(prover.worker) || trial_has_failed(prover.proof) ||
           atomic_load_explicit(&prover.proof->refuted, memory_order_relaxed);
}

/* The search has not borne out what it said before, unless that is because it was stopped. */
static inline void note_false_step(Prover prover) {
    if (!prover_must_stop(prover))
        atomic_store(&prover.proof->refuted, true);
}

/* What the ledger holds about a set. */
typedef enum {
    WRITTEN_BOUND,
    WRITTEN_PLAY,
    STATIC_BOUND, /* one more than it, whether or not it is written */
    OWN_BRANCHES,
    CORE_NUMBER,
    ORIGINAL, /* under a canonical key: one more than its index */
} Entry;

static inline uint64_t entry_key(Fingerprint set, Entry entry, int cap) {
    return set.low + scramble((uint64_t)entry << 16 | (unsigned)cap);
}

/* 0 if there is none. */
static inline Total noted(const Proof *proof, Fingerprint set, Entry entry, int cap) {
    return (Total)ledger_get(proof->ledger, entry_key(set, entry, cap));
}

static inline void note_down(Proof *proof, Fingerprint set, Entry entry, int cap, Total number) {
    ledger_put(proof->ledger, entry_key(set, entry, cap), number);
}

/* The best that the steps so far show of the set, as far as is remembered. */
static inline Total written_bound(const Proof *proof, Fingerprint set, int cap) {
    const Total at_any_depth = noted(proof, set, WRITTEN_BOUND, UNCAPPED);
    return cap == UNCAPPED ? at_any_depth
                           : max_total(at_any_depth, noted(proof, set, WRITTEN_BOUND, cap));
}

/* images.c */

/* How a set meets its renamed copies. */
typedef struct {
    bool in_use;
    Fingerprint canonical_key;
    Symmetry to_canonical;
} Images;

Images find_images(const Proof *proof, const Position *set);

/* Writes an `image` step if that raises the set's bound above `known`, and returns the bound. */
Total borrow_bound(Prover prover, const Position *set, int cap, Total known, const Images *images);
/* To its copies, once it has a bound of its own. */
void offer_bound(Proof *proof, const Position *set, const Images *images);

/* bounds.c */

/* Writes steps until they show that every policy within `cap` costs at least `need`. That is of
 * the policies that begin with any forced guesses. */
void prove_at_least(Prover prover, Forced forced, int cap, Total need);

/* cores.c */

/* Writes steps of format 3 until they show that the set has no policy within `cap`. */
void prove_by_cores(Prover prover, const Position *set, int cap);

/* plays.c */

void write_policy_plays(Prover prover, const Policy *policy, int cap);

/* Writes a best policy within `cap` for each part that the opening leaves. */
void write_best_plays(Prover prover, int first, int cap);
