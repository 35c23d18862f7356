/* One set stands for its renamed copies. */
#include "engine/proof/prover.h"

/* Below this size, looking for a renamed copy costs more than it saves. */
enum { IMAGE_SIZE = 6 };

Images find_images(const Proof *proof, const Position *set) {
    /* A canonical image takes no account of weights. */
    Images images = {.in_use = set->count >= IMAGE_SIZE && proof->symmetries->any_alike &&
                               !set->table->weights};
    if (images.in_use)
        images.canonical_key = position_canonical(proof->symmetries, set, &images.to_canonical);
    return images;
}

Total borrow_bound(Prover prover, const Position *set, int cap, Total known, const Images *images) {
    Proof *proof = prover.proof;
    if (!images->in_use)
        return known;
    const Total entry = noted(proof, images->canonical_key, ORIGINAL, 0);
    if (!entry)
        return known;
    const Original *original = &proof->originals[entry - 1];
    const Total at_any_depth = written_bound(proof, original->key, UNCAPPED);
    const Total bound = written_bound(proof, original->key, cap);
    if (bound <= known)
        return known;
    const Symmetry way = symmetry_then(&images->to_canonical, &original->back);
    line_image(&proof->lines, (Named){set, prover.by_members}, &way);
    note_down(proof, set->key, WRITTEN_BOUND, bound == at_any_depth ? UNCAPPED : cap, bound);
    return bound;
}

void offer_bound(Proof *proof, const Position *set, const Images *images) {
    if (!images->in_use)
        return;
    const size_t index = atomic_fetch_add(&proof->original_count, 1);
    if (index >= proof->most_originals)
        return;
    Original *original = &proof->originals[index];
    original->key = set->key;
    for (int point = 0; point < MAX_POINTS; point++)
        original->back.image[images->to_canonical.image[point]] = (uint8_t)point;
    note_down(proof, images->canonical_key, ORIGINAL, 0, (Total)index + 1);
}
