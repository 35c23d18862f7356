#include "search/symmetries.h"

#include <string.h>

static const Code *codes_of(Worker *worker, const Position *position) {
    for (int i = 0; i < position->count; i++)
        worker->scratch.codes[i] =
            worker->search->game->secrets[position_secret(worker->search, position, i)];
    return worker->scratch.codes;
}

void position_symmetries(Worker *worker, const Position *position, Group *group) {
    const Search *search = worker->search;
    group->count = 0;
    if (search->kinds.any_alike)
        symmetry_group_within(search->game, &search->kinds, codes_of(worker, position),
                              position->count, search->tuning.symmetry_rounds, group);
}

Fingerprint position_canonical_key(Worker *worker, const Position *position) {
    const Search *search = worker->search;
    /* An image has other weights, and in a narrow search other guesses. */
    if (!search->kinds.any_alike || search->objective.weights || search->scope.width ||
        position->count < search->tuning.canonical_size)
        return position->key;
    return fingerprint_add(search->salt,
                           symmetry_canonical_within(search->game, &search->kinds,
                                                     codes_of(worker, position), position->count));
}

int keep_one_of_each_class(Worker *worker, const Group *group, Candidate *items, int count) {
    if (!group->count)
        return count;
    const Search *search = worker->search;
    bool *seen = memset(worker->scratch.seen, false, search->game->guess_count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int guess = search->table.guess_of[items[i].column];
        if (seen[guess])
            continue;
        const int size =
            orbit_list(search->guess_index, group, guess, seen, worker->scratch.orbit, NULL);
        for (int member = 1; member < size; member++)
            guess = min_int(guess, worker->scratch.orbit[member]);
        items[kept] = items[i];
        items[kept++].column = search->table.column_of[guess];
    }
    worker->effort += 8LL * count * group->count;
    return kept;
}

int drop_those_with_lower_images(Worker *worker, const Group *group, Candidate *items, int count) {
    const Search *search = worker->search;
    const int length = search->game->rules.length;
    worker->effort += group->count ? 8LL * count : 0;
    for (int step = 0; step < group->count; step++) {
        const Symmetry symmetry = group->generators[step];
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const Code code = search->game->guesses[search->table.guess_of[items[i].column]];
            items[kept] = items[i];
            kept += symmetry_apply(&symmetry, code, length) >= code;
        }
        count = kept;
    }
    return count;
}
