#include "proof/prover.h"

#include <stdlib.h>

Prover *prover_create(Proof *proof, Worker *worker) {
    const size_t secrets = proof->all.size;
    const size_t width = proof->board.width;
    const size_t longer = secrets > width ? secrets : width;
    Prover *prover = calloc(1, sizeof *prover + secrets * sizeof(Code) +
                                   (2 * width + secrets + 1 + longer) * sizeof(uint16_t) + width);
    if (!prover) {
        worker_out_of_memory(worker);
        return NULL;
    }
    prover->proof = proof;
    prover->worker = worker;
    prover->codes = (Code *)(prover + 1);
    prover->floors = (uint16_t *)(prover->codes + secrets);
    prover->guesses = prover->floors + width;
    prover->steps = prover->guesses + width;
    prover->indices = prover->steps + secrets + 1;
    prover->seen = (bool *)(prover->indices + longer);
    return prover;
}

void *prover_allocate(Prover *prover, size_t count, size_t size) {
    void *memory = malloc((count + 1) * size);
    if (!memory)
        worker_out_of_memory(prover->worker);
    return memory;
}

bool prover_must_stop(const Prover *prover) {
    return worker_must_stop(prover->worker) ||
           atomic_load_explicit(&prover->proof->refuted, memory_order_relaxed);
}

Total written_bound(const Proof *proof, uint64_t key, int cap) {
    const Total any = (Total)ledger_get(proof->ledger, ledger_key(key, WRITTEN_BOUND, ANY_CAP));
    return cap == ANY_CAP ? any
                          : max_total(any, (Total)ledger_get(proof->ledger,
                                                             ledger_key(key, WRITTEN_BOUND, cap)));
}

static Position position_for(Prover *prover, const Subset *set) {
    for (int i = 0; i < set->size; i++)
        prover->indices[i] = (uint16_t)prover->proof->board.secrets[set->members[i]].index;
    return position_of(worker_search(prover->worker), prover->indices, set->size);
}

static int search_cap(int cap) {
    return cap == ANY_CAP ? UNCAPPED : cap;
}

Total ask_total(Prover *prover, const Subset *set, int cap, Total budget) {
    const Position position = position_for(prover, set);
    const Value value =
        solve(prover->worker, &position, search_cap(cap), budget < NO_POLICY ? budget : NO_POLICY);
    return value.total < NO_POLICY ? value.total : IMPOSSIBLE;
}

bool ask_guess(Prover *prover, const Subset *set, int cap, int *guess, int *depth) {
    if (ask_total(prover, set, cap, IMPOSSIBLE) == IMPOSSIBLE)
        atomic_store(&prover->proof->refuted, true);
    const Position position = position_for(prover, set);
    Choice choice;
    if (prover_must_stop(prover) || !choose(prover->worker, &position, search_cap(cap), &choice))
        return false;
    *guess = choice.guess;
    *depth = choice.value.depth;
    return true;
}
