#include "engine/policy/fixed/pairs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 4096, BLOCK = 1024, COLUMNS_BETWEEN_CHECKS = 16 * BLOCK };

bool pairs_open(Pairs *pairs, const Position *position) {
    const size_t count = position->count;
    size_t slots = 4;
    while (slots < 4 * count)
        slots *= 2;
    /* For the replies of one guess to every secret, or of a block of guesses to two. */
    const size_t buffer = padded_width(max_int(position->count, 2 * BLOCK)) * sizeof(Reply);
    *pairs = (Pairs){.position = position,
                     .prints = calloc(count, sizeof *pairs->prints),
                     .earlier = malloc(count * sizeof *pairs->earlier),
                     .slots = malloc(slots * sizeof *pairs->slots),
                     .mask = slots - 1,
                     .rows = malloc(sizeof *pairs->rows * 2 * MOST_PAIRS),
                     .sizes = malloc(count * sizeof *pairs->sizes),
                     .left = malloc(position->table->width * sizeof *pairs->left),
                     .buffer = aligned_alloc(ROW_ALIGNMENT, buffer)};
    return pairs->prints && pairs->earlier && pairs->slots && pairs->rows && pairs->sizes &&
           pairs->left && pairs->buffer;
}

void pairs_clear(Pairs *pairs) {
    free(pairs->prints);
    free(pairs->earlier);
    free(pairs->slots);
    free(pairs->rows);
    free(pairs->sizes);
    free(pairs->left);
    free(pairs->buffer);
}

static uint64_t reply_print(int place, Reply reply) {
    return scramble((uint64_t)(place + 1) << 16 | reply);
}

static void add_prints(Pairs *pairs, int place, int column, uint64_t factor) {
    const Replies replies = position_replies(pairs->position, column, pairs->buffer);
    for (int i = 0; i < pairs->position->count; i++)
        pairs->prints[i] += factor * reply_print(place, reply_at(replies, i));
    pairs->effort += 2LL * pairs->position->count;
}

void pairs_add_guess(Pairs *pairs, int place, int column) {
    add_prints(pairs, place, column, 1);
}

void pairs_drop_guess(Pairs *pairs, int place, int column) {
    add_prints(pairs, place, column, -UINT64_C(1));
}

void pairs_find(Pairs *pairs) {
    memset(pairs->slots, -1, (pairs->mask + 1) * sizeof *pairs->slots);
    pairs->count = 0;
    pairs->largest = 1;
    pairs->effort += 8LL * pairs->position->count;
    for (int i = 0; i < pairs->position->count; i++) {
        size_t at = pairs->prints[i] & pairs->mask;
        while (pairs->slots[at] >= 0 && pairs->prints[pairs->slots[at]] != pairs->prints[i])
            at = (at + 1) & pairs->mask;
        const int earlier = pairs->earlier[i] = pairs->slots[at];
        pairs->slots[at] = i;
        pairs->sizes[i] = earlier < 0 ? 1 : pairs->sizes[earlier] + 1;
        pairs->largest = max_int(pairs->largest, pairs->sizes[i]);
        pairs->count += pairs->sizes[i] - 1;
    }
}

static void add_pair(Pairs *pairs, int member, int other) {
    Row *rows = pairs->rows + 2 * (size_t)pairs->listed++;
    rows[0] = pairs->position->rows[member];
    rows[1] = pairs->position->rows[other];
}

/* A sample pairs scattered secrets with some that are a few steps back. */
static void sample_pairs(Pairs *pairs) {
    enum { MOST_STEPS = 64 };
    const int count = pairs->position->count;
    for (uint64_t draw = 1; pairs->listed < MOST_PAIRS; draw++) {
        const int member = (int)((uint32_t)scramble(draw) % count);
        const int before = min_int(pairs->sizes[member] - 1, MOST_STEPS);
        int other = member;
        for (int steps = before ? 1 + (int)(scramble(draw) >> 32) % MOST_STEPS % before : 0;
             steps > 0; steps--)
            other = pairs->earlier[other];
        if (other != member)
            add_pair(pairs, member, other);
    }
}

static void list_pairs(Pairs *pairs) {
    const int count = pairs->position->count;
    pairs->listed = 0;
    if (pairs->count > MOST_PAIRS) {
        sample_pairs(pairs);
        return;
    }
    for (int member = 0; member < count; member++)
        for (int other = member; (other = pairs->earlier[other]) >= 0;)
            add_pair(pairs, member, other);
}

static void count_together(const Slice *slice, uint8_t *restrict together) {
    const uint8_t *one = slice->replies + slice->rows[0] * slice->stride;
    const uint8_t *other = slice->replies + slice->rows[1] * slice->stride;
    const size_t width = slice->width;
    const size_t high = slice->high;
    for (size_t i = 0; i < width && !high; i++)
        together[i] = (uint8_t)(together[i] + (one[i] == other[i]));
    for (size_t i = 0; i < width && high; i++)
        together[i] =
            (uint8_t)(together[i] + ((one[i] == other[i]) & (one[high + i] == other[high + i])));
}

bool pairs_try_all(Pairs *pairs, const Stop *stop) {
    const ReplyTable *table = pairs->position->table;
    list_pairs(pairs);
    memset(pairs->left, 0, table->width * sizeof *pairs->left);
    for (size_t first = 0; first < table->width; first += BLOCK)
        for (int start = 0; start < pairs->listed; start += BYTE_MOST) {
            if (first && !start && first % COLUMNS_BETWEEN_CHECKS == 0 && stop_is_due(stop))
                return false;
            const size_t width = min_size(BLOCK, table->width - first);
            uint8_t together[BLOCK] = {0};
            for (size_t pair = start; pair < (size_t)min_int(start + BYTE_MOST, pairs->listed);
                 pair++) {
                const Slice slice =
                    table_slice(table, pairs->rows + 2 * pair, 2, first, width, pairs->buffer);
                count_together(&slice, together);
            }
            for (size_t i = 0; i < width; i++)
                pairs->left[first + i] += together[i];
        }
    pairs->effort += (pairs->listed + 16LL) * (table->columns + 256) / 24;
    return true;
}
