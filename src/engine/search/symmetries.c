#include "engine/search/symmetries.h"

#include <stdlib.h>
#include <string.h>

#include "engine/position/classes.h"
#include "engine/position/place_symmetry.h"

static bool is_whole_game(const Position *position) {
    return !position->depth && position->count == position_game(position)->secret_count;
}

/* Those of the whole game take longest, and every question needs them, so they are kept. */
void position_symmetries(Search *search, const Position *position, Group *group) {
    group->count = 0;
    if (!search->symmetries->any_alike || position->table->thinned)
        return;
    Group *kept = is_whole_game(position) ? atomic_load(&search->whole_group) : NULL;
    if (kept) {
        *group = *kept;
        return;
    }
    position_group(search->symmetries, position, search->tuning.symmetry_rounds, group);
    Group *copy = is_whole_game(position) ? malloc(sizeof *copy) : NULL;
    if (copy && !atomic_compare_exchange_strong(&search->whole_group, &kept,
                                                memcpy(copy, group, sizeof *copy)))
        free(copy);
}

Fingerprint position_canonical_key(const Worker *worker, const Position *position) {
    const Search *search = worker->search;
    /* An image has other weights, and in a narrow search other guesses. The whole game's images
     * never arise. */
    if (!search->symmetries->any_alike || worker->objective.weighted || worker->scope.width ||
        is_whole_game(position))
        return position->key;
    if (places_rename_apart(search->game))
        return position_canonical_by_places(position);
    if (position->count < search->tuning.canonical_size)
        return position->key;
    Symmetry way;
    return position_canonical(search->symmetries, position, &way);
}

int keep_one_of_each_class(Worker *worker, const ReplyTable *table, const Group *group,
                           Candidate *items, int count) {
    if (!group->count)
        return count;
    const Search *search = worker->search;
    GuessIndex *class = worker->scratch.class;
    bool *seen = memset(worker->scratch.seen, false, search->game->guess_count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int guess = table->guess_of[items[i].column];
        if (seen[guess])
            continue;
        const int size = class_list(search->symmetries, group, guess, seen, class, NULL);
        for (int member = 1; member < size; member++)
            guess = min_int(guess, class[member]);
        items[kept] = items[i];
        items[kept++].column = (Column)table_column_of(table, guess);
    }
    worker->effort += 8LL * count * group->count;
    return kept;
}

/* A symmetry, ready to be applied to the spelling of a table's guesses. */
typedef struct {
    const uint8_t *sources[MAX_LENGTH]; /* for each place of the image */
    uint8_t names[UINT8_MAX + 1];
} Respelling;

static inline int keep_lowest(const ReplyTable *table, const Respelling *respelling,
                              Candidate *restrict items, int count, const int length) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const int column = items[i].column;
        /* The image is the lower if taking the guess from it leaves a borrow. */
        int borrow = 0;
        for (int place = length; place-- > 0;)
            borrow = respelling->names[respelling->sources[place][column]] <
                     table->symbols[place * table->width + column] + borrow;
        items[kept] = items[i];
        kept += !borrow;
    }
    return kept;
}

int drop_those_with_lower_images(Worker *worker, const ReplyTable *table, const Group *group,
                                 Candidate *items, int count) {
    const int length = table->game->rules.length;
    worker->effort += group->count ? 8LL * count : 0;
    for (const Symmetry *step = group->generators; step < group->generators + group->count;
         step++) {
        Respelling respelling;
        for (int place = 0; place < length; place++)
            respelling.sources[step->image[place]] = table->symbols + place * table->width;
        for (int symbol = 0; symbol < table->game->symbols; symbol++)
            respelling.names[symbol] = (uint8_t)symbol_image(step, symbol);
        count = length == 4 ? keep_lowest(table, &respelling, items, count, 4)
                            : keep_lowest(table, &respelling, items, count, length);
    }
    return count;
}
