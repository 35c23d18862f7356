/* The two uses of symmetry: one guess for its class, and one set for its renamed copies. */
#include <string.h>

#include "proof/prover.h"

/* Below this size, looking for a renamed copy costs more than it saves. */
enum { IMAGE_SIZE = 6 };

static const Code *codes_of(Prover *prover, const Subset *set) {
    const Board *board = &prover->proof->board;
    for (int i = 0; i < set->size; i++)
        prover->codes[i] = board->game->secrets[board->secrets[set->members[i]].index];
    return prover->codes;
}

void find_symmetries(Prover *prover, const Subset *set, Group *group) {
    const Proof *proof = prover->proof;
    symmetry_group(proof->board.game, proof->freely_renamed, codes_of(prover, set), set->size,
                   group);
}

int keep_lowest_of_classes(Prover *prover, const Group *group, uint16_t *guesses, int count) {
    if (!group->count)
        return count;
    memset(prover->seen, false, prover->proof->board.width);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (prover->seen[guesses[i]])
            continue;
        orbit_list(prover->proof->guess_index, group, guesses[i], prover->seen, prover->indices,
                   NULL);
        guesses[kept++] = guesses[i];
    }
    return kept;
}

Total borrow_bound(Prover *prover, const Subset *set, int cap, Total known, Images *images) {
    Proof *proof = prover->proof;
    const Game *game = proof->board.game;
    /* A canonical image takes no account of weights. */
    images->in_use = set->size >= IMAGE_SIZE && proof->freely_renamed && !game->weights;
    if (!images->in_use)
        return known;
    images->canonical_key =
        symmetry_canonical(game, codes_of(prover, set), set->size, &images->to_canonical).low;
    const uint64_t entry =
        ledger_get(proof->ledger, ledger_key(images->canonical_key, ORIGINAL, 0));
    if (!entry)
        return known;
    const Original *original = &proof->originals[entry - 1];
    const Total at_any_depth = written_bound(proof, original->key, ANY_CAP);
    const Total bound = written_bound(proof, original->key, cap);
    if (bound <= known)
        return known;
    const Symmetry way = symmetry_then(&images->to_canonical, &original->back);
    line_image(&proof->lines, set, &way);
    ledger_put(proof->ledger,
               ledger_key(set->key, WRITTEN_BOUND, bound == at_any_depth ? ANY_CAP : cap), bound);
    return bound;
}

void offer_bound(Prover *prover, const Subset *set, const Images *images) {
    Proof *proof = prover->proof;
    if (!images->in_use)
        return;
    const size_t index = atomic_fetch_add(&proof->original_count, 1);
    if (index >= proof->original_room)
        return;
    Original *original = &proof->originals[index];
    original->key = set->key;
    for (int point = 0; point < MAX_POINTS; point++)
        original->back.image[images->to_canonical.image[point]] = (uint8_t)point;
    ledger_put(proof->ledger, ledger_key(images->canonical_key, ORIGINAL, 0), index + 1);
}
