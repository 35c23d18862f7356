#include "engine/search/depth/capacity.h"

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
