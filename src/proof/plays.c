/* The upper bound: a `play` step for each position of a policy, the deepest first. */
#include <stdlib.h>

#include "proof/prover.h"

typedef struct {
    Proof *proof;
    const Policy *policy; /* where the guesses come from, */
    Prover *prover;       /* or else from the search */
} Source;

/* These are false if they could not finish. The set has had `played` guesses. */
static bool play_set(const Source *source, const Subset *set, int cap, int played);

static bool play_parts(const Source *source, const Subset *set, int guess, int cap, int played) {
    const Board *board = &source->proof->board;
    uint16_t *members = calloc(set->size + 1, sizeof *members);
    uint16_t sizes[MAX_REPLIES] = {0};
    bool going = members;
    if (!members && source->prover)
        worker_out_of_memory(source->prover->worker);
    for (int i = 0; going && i < set->size; i++) {
        const int reply = board_reply(board, set->members[i], guess);
        /* At its second secret, because the checker knows how to finish a lone one. */
        if (sizes[reply]++ != 1)
            continue;
        const Subset part = subset_part(board, set, guess, reply, members);
        going = play_set(source, &part, cap_of_parts(cap), played + 1);
    }
    free(members);
    return going;
}

static bool is_played(const Proof *proof, const Subset *set, int cap) {
    return ledger_get(proof->ledger, ledger_key(set->key, WRITTEN_PLAY, cap));
}

static bool play_set(const Source *source, const Subset *set, int cap, int played) {
    Proof *proof = source->proof;
    int guess = 0;
    int depth = cap;
    if (is_played(proof, set, cap))
        return true;
    if (source->policy) {
        const Play *play = &source->policy->plays[proof->board.secrets[*set->members].index];
        guess = guess_index_find(proof->guess_index, play->steps[played].guess);
    } else if (!ask_guess(source->prover, set, cap, &guess, &depth)) {
        return false;
    }
    if (!is_played(proof, set, depth)) {
        if (!play_parts(source, set, guess, depth, played))
            return false;
        line_play(&proof->lines, set, depth, guess);
    }
    ledger_put(proof->ledger, ledger_key(set->key, WRITTEN_PLAY, depth), true);
    ledger_put(proof->ledger, ledger_key(set->key, WRITTEN_PLAY, cap), true);
    return true;
}

bool write_policy_plays(Proof *proof, const Policy *policy) {
    return proof->all.size == 1 ||
           play_set(&(Source){proof, policy, NULL}, &proof->all, policy_worst(policy), 0);
}

void write_best_plays(Prover *prover, int guess, int cap) {
    play_parts(&(Source){prover->proof, NULL, prover}, &prover->proof->all, guess, cap, 0);
}
