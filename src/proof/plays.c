/* The upper bound: a `play` step for each position of a policy, the deepest first. */
#include <stdlib.h>

#include "proof/prover.h"

/* The guesses come from `policy`, whose plays have had `played` of them, or else from the search.
 */
static void play_set(Prover *prover, const Subset *set, int cap, const Policy *policy, int played);

static void play_parts(Prover *prover, const Subset *set, int guess, int cap, const Policy *policy,
                       int played) {
    const Board *board = &prover->proof->board;
    uint16_t *members = prover_allocate(prover, set->size, sizeof *members);
    uint16_t sizes[MAX_REPLIES] = {0};
    for (int i = 0; members && i < set->size; i++) {
        const int reply = board_reply(board, set->members[i], guess);
        /* The checker knows how to finish a lone secret. */
        if (sizes[reply]++ != 1)
            continue;
        const Subset part = subset_part(board, set, guess, reply, members);
        play_set(prover, &part, cap_of_parts(cap), policy, played + 1);
    }
    free(members);
}

static bool is_played(const Proof *proof, const Subset *set, int cap) {
    return ledger_get(proof->ledger, ledger_key(set->key, WRITTEN_PLAY, cap));
}

static void play_set(Prover *prover, const Subset *set, int cap, const Policy *policy, int played) {
    Proof *proof = prover->proof;
    int guess = 0;
    int depth = cap;
    if (policy) {
        const Play *play = &policy->plays[proof->board.secrets[*set->members].index];
        guess = guess_index_find(proof->guess_index, play->steps[played].guess);
    } else if (is_played(proof, set, cap) || !ask_guess(prover, set, cap, &guess, &depth)) {
        return;
    }
    if (!is_played(proof, set, depth)) {
        play_parts(prover, set, guess, depth, policy, played);
        if (prover_must_stop(prover))
            return;
        line_play(&proof->lines, set, depth, guess);
    }
    ledger_put(proof->ledger, ledger_key(set->key, WRITTEN_PLAY, depth), true);
    ledger_put(proof->ledger, ledger_key(set->key, WRITTEN_PLAY, cap), true);
}

void write_policy_plays(Prover *prover, const Policy *policy) {
    if (prover->proof->all.size > 1)
        play_set(prover, &prover->proof->all, policy_worst(policy), policy, 0);
}

void write_best_plays(Prover *prover, int guess, int cap) {
    play_parts(prover, &prover->proof->all, guess, cap, NULL, 0);
}
