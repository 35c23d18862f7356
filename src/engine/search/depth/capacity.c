#include "engine/search/depth/capacity.h"

#include <stdlib.h>
#include <string.h>

bool some_guess_separates(Worker *worker, const Position *position) {
    for (Slice slice = {0}; next_slice(worker, position, position->count - 1, &slice);)
        if (position->table->kernel->separates(&slice))
            return true;
    return false;
}

bool find_peel(Worker *worker, Position *position) {
    if (position->count > worker->search->tuning.peeled_size)
        return false;
    const int half = position->count / 2;
    int least = position->count;
    for (Slice slice = {0}; least > half && next_slice(worker, position, 0, &slice);)
        least = position->table->kernel->least_largest(&slice, least, half);
    if (least <= half || is_halted(worker))
        return false;
    position->reach.peel = (uint16_t)(position->count - least);
    return true;
}

/* Of the guesses from `first` on, the most that any leaves when each part is cut to `capacity`. */
static int most_within_parts(const Kernel *kernel, Slice slice, size_t first, uint32_t capacity) {
    PartSizes sizes;
    memset(sizes, 0, sizeof sizes);
    slice.replies += first;
    slice.width = min_size(slice.width - first, COUNTED_TOGETHER);
    for (int left = slice.count; left > 0; left -= slice.count, slice.rows += slice.count) {
        slice.count = min_int(left, BYTE_MOST);
        kernel->count(&slice, sizes);
    }
    uint32_t sums[COUNTED_TOGETHER] = {0};
    for (int reply = 0; reply <= slice.win; reply++)
        for (int lane = 0; lane < COUNTED_TOGETHER; lane++)
            sums[lane] += sizes[reply][lane] < capacity ? sizes[reply][lane] : capacity;
    int most = 0;
    for (int lane = 0; lane < COUNTED_TOGETHER; lane++)
        most = max_int(most, (int)sums[lane]);
    return most;
}

/* Each part of the first guess has only one more, so it gives at most what one guess can finish.
 * The fullest tree takes every part to be that large, but some replies are rare. */
void find_capacity_of_two(Worker *worker, Position *position) {
    const Objective *objective = &worker->objective;
    if (!has_few_replies(worker->search->game->rules))
        return;
    const int in_one = capacity_within(objective, position->reach, perfect_depth(objective, 2));
    int most = 0;
    for (Slice slice = {0}; next_slice(worker, position, 0, &slice);)
        for (size_t first = 0; first < slice.width; first += COUNTED_TOGETHER)
            most = max_int(most, most_within_parts(position->table->kernel, slice, first, in_one));
    if (!is_halted(worker))
        position->reach.in_two = (uint16_t)most;
}

/* The first worker to make them shares them. NULL if out of memory. */
static const Anagrams *anagrams_of(Search *search, const Kernel *kernel) {
    Anagrams *known = atomic_load(&search->anagrams);
    if (known)
        return known;
    const int most = search->game->guess_count / max_int(search->tuning.anagram_gain, 1);
    Anagrams *made = anagrams_create(search->game, kernel, most);
    if (atomic_compare_exchange_strong(&search->anagrams, &known, made))
        return made;
    free(made);
    return known;
}

/* The secrets with m matches fall into at most m + 1 parts, one for each number of hits, and the
 * last guess must finish each part. If some of the secrets are too many for that, so are all. */
bool overflows_anagrams(Worker *worker, const Position *position, int cap) {
    Search *search = worker->search;
    const Rules rules = search->game->rules;
    if (guesses_to_choose(&worker->objective, cap) != 2 || rules.replies != REPLIES_COUNTS ||
        !has_few_replies(rules))
        return false;
    const int in_one = capacity_within(&worker->objective, position->reach, cap - 1);
    const Kernel *kernel = position->table->kernel;
    const Anagrams *anagrams =
        position->count > search->tuning.anagram_load * in_one ? anagrams_of(search, kernel) : NULL;
    if (!anagrams || !anagrams->count)
        return false;
    uint8_t limits[LIMITED_REPLIES];
    for (int matches = 0; matches < LIMITED_REPLIES; matches++)
        limits[matches] = (uint8_t)min_int((matches + 1) * in_one, BYTE_MOST);
    Row rows[BYTE_MOST];
    const int count = min_int(position->count, BYTE_MOST);
    for (int i = 0; i < count; i++)
        rows[i] = anagrams->class_of[position_secret(position, i)];
    worker->effort += count * (long long)(anagrams->width / ROW_ALIGNMENT);
    const Slice slice = {anagrams->matches, .width = anagrams->width, .stride = anagrams->width,
                         .rows = rows, .count = count};
    return !kernel->keeps_within(&slice, limits);
}
