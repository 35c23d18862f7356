/* The inside of the writer. It proves each step by the checker's rules alone, and asks the search
 * only which steps are worth trying, so a fault in the search cannot get past it. */
#pragma once

#include "game/orbits.h"
#include "policy/policy.h"
#include "proof/formula.h"
#include "proof/ledger.h"
#include "proof/lines.h"
#include "search/search.h"

enum { BUSY_SLOTS = 1 << 12 };

/* A set with a written bound, which its renamed copies can borrow. */
typedef struct {
    uint64_t key;
    Symmetry back; /* from the canonical image to the set */
} Original;

/* What the threads share. */
typedef struct {
    Board board;
    Lines lines;
    Subset all;
    Ledger *ledger;
    GuessIndex *guess_index;
    bool freely_renamed;
    Original *originals;
    size_t original_room;
    atomic_size_t original_count;
    atomic_bool busy[BUSY_SLOTS]; /* by the hash of some work that a thread has in hand */
    atomic_bool refuted;          /* a step that the search called for is false */
} Proof;

/* Where some work lies between 0 and 1, for the progress shown. */
typedef struct {
    double start;
    double length;
} Span;

/* One thread's part, with scratch space for work that ends before the recursion goes on. */
typedef struct {
    Proof *proof;
    Worker *worker;
    Span stretch; /* of the work in hand; empty where the search's jobs show the progress */
    Tally tally;
    Part parts[MAX_REPLIES];
    uint16_t *floors;
    uint16_t *steps;
    uint16_t *indices; /* of secrets or of guesses */
    uint16_t *guesses;
    Code *codes;
    bool *seen;
} Prover;

/* These two return NULL, with the work stopped, if out of memory. Free either with `free`. */
Prover *prover_create(Proof *proof, Worker *worker);
void *prover_allocate(Prover *prover, size_t count, size_t size);

/* Once it is true, the functions below return at once, having written only true steps. */
bool prover_must_stop(const Prover *prover);

/* What the ledger holds about a set. */
typedef enum {
    WRITTEN_BOUND,
    WRITTEN_PLAY,
    STATIC_BOUND, /* one more than it, whether or not it is written */
    OWN_BRANCHES,
    ORIGINAL, /* under a canonical key: one more than its index */
} Topic;

static inline uint64_t ledger_key(uint64_t set, Topic topic, int cap) {
    return set + scramble((uint64_t)topic << 16 | (unsigned)cap);
}

/* The best that the steps so far show of the set with this key, as far as is remembered. */
Total written_bound(const Proof *proof, uint64_t key, int cap);

/* The questions to the search. */

/* Exact, or a lower bound that reaches the budget. Either may be IMPOSSIBLE. */
Total ask_total(Prover *prover, const Subset *set, int cap, Total budget);

/* A best guess, and the least depth that its total needs. False if the prover must stop. */
bool ask_guess(Prover *prover, const Subset *set, int cap, int *guess, int *depth);

/* images.c */

void find_symmetries(Prover *prover, const Subset *set, Group *group);

/* Keeps the lowest of each class among `guesses`, which are ascending, and returns their number. */
int keep_lowest_of_classes(Prover *prover, const Group *group, uint16_t *guesses, int count);

/* How a set meets its renamed copies. */
typedef struct {
    bool in_use;
    uint64_t canonical_key;
    Symmetry to_canonical;
} Images;

/* Writes an `image` step if that raises the set's bound above `known`. Returns the bound, and fills
 * in `images`, with which the set can be offered to its copies once it has a bound of its own. */
Total borrow_bound(Prover *prover, const Subset *set, int cap, Total known, Images *images);
void offer_bound(Prover *prover, const Subset *set, const Images *images);

/* bounds.c. `guess` may be ANY_GUESS. */

enum { ANY_GUESS = -1 };

/* Writes steps until they show that every policy within `cap` that opens with `guess` costs at
 * least `need`. */
void prove_at_least(Prover *prover, int guess, int cap, Total need);

/* plays.c */

/* False if out of memory. */
bool write_policy_plays(Proof *proof, const Policy *policy);

/* Writes a best policy within `cap` for each part that the opening leaves. */
void write_best_plays(Prover *prover, int guess, int cap);
