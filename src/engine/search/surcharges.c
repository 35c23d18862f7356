#include "engine/search/surcharges.h"

#include <stdlib.h>

#include "engine/position/allowed.h"
#include "engine/search/passes.h"

typedef struct {
    Subset part;
    Total amount;
} Note;

struct Surcharges {
    Subset parts[FEW_REPLIES]; /* of the guess in hand */
    Total amounts[FEW_REPLIES];
    int slot_bits;
    Note notes[]; /* a later one takes the slot of an earlier */
};

Surcharges *surcharges_create(const Worker *worker, const Position *position, int guesses) {
    const Search *search = worker->search;
    /* Where the history bars guesses, what a part costs depends on the guess that made it. */
    if (guesses < search->tuning.noted_list || position->count > MOST_IN_SUBSET ||
        !has_few_replies(search->game->rules) || history_matters(search->game))
        return NULL;
    int bits = 1;
    while (bits < search->tuning.note_bits && 1 << bits < 2 * guesses)
        bits++;
    Surcharges *surcharges = calloc(1, sizeof *surcharges + (sizeof(Note) << bits));
    if (surcharges)
        surcharges->slot_bits = bits;
    return surcharges;
}

static size_t slot_of(const Surcharges *surcharges, Subset part) {
    const uint64_t hash = (part.words[0] + 3 * part.words[1]) * GOLDEN_GAMMA;
    return (size_t)(hash >> (64 - surcharges->slot_bits));
}

Total surcharges_of_guess(Surcharges *surcharges, Worker *worker, const Position *position,
                          int column) {
    const Replies replies = worker_replies(worker, position, column);
    const Reply win = worker->objective.win;
    position->table->kernel->subsets(replies, position->count, win, surcharges->parts);
    worker->effort += position->count;
    Total sum = 0;
    for (int reply = 0; reply <= win; reply++) {
        const Subset part = surcharges->parts[reply];
        const Note *note = &surcharges->notes[slot_of(surcharges, part)];
        const bool same =
            !((note->part.words[0] ^ part.words[0]) | (note->part.words[1] ^ part.words[1]));
        surcharges->amounts[reply] = note->amount & -(Total)same;
        sum = min_total(sum + surcharges->amounts[reply], NO_POLICY);
    }
    return sum;
}

Total surcharge_of(const Surcharges *surcharges, Reply reply) {
    return surcharges->amounts[reply];
}

void surcharge_note(Surcharges *surcharges, Reply reply, Total amount) {
    const Subset part = surcharges->parts[reply];
    if (amount > surcharges->amounts[reply])
        surcharges->notes[slot_of(surcharges, part)] = (Note){part, amount};
}
