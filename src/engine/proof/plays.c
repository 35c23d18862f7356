/* The upper bound: a `play` step for each position of a policy, the deepest first. */
#include <stdlib.h>

#include "engine/proof/prover.h"

/* The guesses come from `policy`, or for NULL from the search. */
static void play_set(Prover prover, const Policy *policy, const Position *set, int cap);

static void play_parts(Prover prover, const Policy *policy, const Position *set, int guess,
                       int cap) {
    const Split split = split_create(set, guess);
    if (!split.parts) {
        worker_out_of_memory(prover.worker);
        return;
    }
    /* The checker knows how to finish a lone secret. */
    for (int i = 0; i < split.count; i++)
        if (split.parts[i].count > 1)
            play_set(prover, policy, &split.parts[i], cap_below(cap));
    free(split.parts);
}

static void play_set(Prover prover, const Policy *policy, const Position *set, int cap) {
    Proof *proof = prover.proof;
    if (noted(proof, set->key, WRITTEN_PLAY, cap) || prover_must_stop(prover))
        return;
    Choice choice = {.value.depth = cap};
    if (policy)
        choice.guess =
            game_find_guess(position_game(set),
                            policy_play_of(policy, position_code(set, 0))->steps[set->depth].guess);
    else if (solve(prover.worker, set, cap, NO_POLICY).total == NO_POLICY)
        atomic_store(&proof->refuted, true);
    else if (!choose(prover.worker, set, cap, &choice))
        return;
    const int depth = choice.value.depth;
    if (!noted(proof, set->key, WRITTEN_PLAY, depth)) {
        play_parts(prover, policy, set, choice.guess, depth);
        if (prover_must_stop(prover))
            return;
        line_play(&proof->lines, set, depth, choice.guess);
    }
    note_down(proof, set->key, WRITTEN_PLAY, depth, true);
    note_down(proof, set->key, WRITTEN_PLAY, cap, true);
}

void write_policy_plays(Prover prover, const Policy *policy, int cap) {
    if (prover.proof->start->count > 1)
        play_set(prover, policy, prover.proof->start, cap);
}

void write_best_plays(Prover prover, int first, int cap) {
    play_parts(prover, NULL, prover.proof->start, first, cap);
}
