/* Finds the guesses that make many parts. A loss here is the number of secrets less the number of
 * parts. A kernel counts if it can; the rest of this is for longer replies and larger positions. */
#include <string.h>

#include "engine/search/sieve/sifter.h"

static bool suits_kernel(const Position *position) {
    return reply_win(position_game(position)->rules) < BYTE_MOST &&
           position->count <= MOST_IN_NETWORK;
}

static void start(Sifter *sifter, Total most) {
    (void)most;
    if (!suits_kernel(sifter->position))
        sifter->passed = &sifter->vector;
}

static uint32_t own_limit(const Sifter *sifter, Total limit) {
    (void)limit;
    return (uint32_t)(sifter->position->count - sifter->sieve.least_kept);
}

/* In a stored table each secret's replies are on a page of their own. */
static Slice gather(const Sifter *sifter, const Slice *slice, size_t column) {
    const ReplyTable *table = sifter->position->table;
    Slice vector = *slice;
    if (!table->replies)
        return vector;
    uint8_t *to = sifter->worker->scratch.slice;
    vector.replies = to;
    vector.first += column;
    vector.rows = table->every_row;
    vector.high = slice->high ? ROW_ALIGNMENT : 0;
    vector.stride = ROW_ALIGNMENT + vector.high;
    for (int i = 0; i < slice->count; i++, to += vector.stride) {
        const uint8_t *from = slice->replies + slice->rows[i] * slice->stride + column;
        __builtin_prefetch(from + ROW_ALIGNMENT);
        memcpy(to, from, ROW_ALIGNMENT);
        if (slice->high)
            memcpy(to + ROW_ALIGNMENT, from + slice->high, ROW_ALIGNMENT);
    }
    return vector;
}

/* The rows are 0, 1, 2... `marks` has a byte for each reply, and all are 0 before and after. */
static int count_parts(Replies replies, int count, uint8_t *restrict marks) {
    const uint8_t *cell = replies.cells;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++, cell += replies.stride)
        marks[*cell] = 1;
    uint8_t sum = 0; /* no rules have 256 replies */
    for (int reply = 0; reply <= UINT8_MAX; reply++) {
        sum = (uint8_t)(sum + marks[reply]);
        marks[reply] = 0;
    }
    return sum;
}

/* The same where replies take two bytes, and so are too many to clear: each guess leaves a mark of
 * its own. It may stop once the parts are sure to be fewer than `least`. */
static int count_wide_parts(Replies replies, int count, int least, Scratch *scratch, Reply win) {
    enum { BETWEEN_LOOKS = 16 };
    uint8_t *restrict marks = scratch->marks;
    if (scratch->last_mark == UINT8_MAX) {
        memset(marks, 0, win + 1U);
        scratch->last_mark = 0;
    }
    const uint8_t mark = ++scratch->last_mark;
    const uint8_t *cell = replies.cells;
    int parts = count;
    for (int i = 0; i < count && parts >= least;)
        for (const int end = min_int(i + BETWEEN_LOOKS, count); i < end;
             i++, cell += replies.stride) {
            uint8_t *seen = marks + (*cell | cell[replies.high] << 8);
            parts -= *seen == mark;
            *seen = mark;
        }
    return parts;
}

/* Every guess makes one part, so then there is nothing to count. */
static int parts_or_more(const Sifter *sifter, Replies replies, int least) {
    const Slice *slice = &sifter->slice;
    Scratch *scratch = &sifter->worker->scratch;
    if (least <= 1)
        return slice->count;
    return replies.high ? count_wide_parts(replies, slice->count, least, scratch, slice->win)
                        : count_parts(replies, slice->count, scratch->marks);
}

static size_t sift(Sifter *sifter) {
    const Slice *slice = &sifter->slice;
    const int least_parts = sifter->sieve.least_kept;
    Sifted *sifted = &sifter->sifted;
    size_t column = sifter->end;
    if (suits_kernel(sifter->position))
        return sifter->position->table->kernel->sift_by_parts(slice, least_parts, column, sifted);
    for (sifted->passed = 0; !sifted->passed && column < slice->width; column += ROW_ALIGNMENT) {
        sifted->column = column;
        sifter->vector = gather(sifter, slice, column);
        for (int lane = 0; lane < ROW_ALIGNMENT; lane++) {
            const Replies replies =
                slice_replies(&sifter->vector, (int)(slice->first + column) + lane);
            const int parts = parts_or_more(sifter, replies, least_parts);
            sifted->losses[lane] = slice->count - parts;
            sifted->passed |= (uint64_t)(parts >= least_parts) << lane;
        }
    }
    return column;
}

const SiftMethod BY_PARTS = {start, own_limit, sift};
