/* A kernel counts the parts if it can. The rest of this is for longer replies and larger positions.
 *
 * A reply follows from the answers to two questions for each place of the guess: whether the secret
 * has that symbol there, and whether it has that copy of it anywhere. Adding one question to some
 * others at most doubles the parts. It also adds no more parts than there are secrets that give its
 * rarer answer, since each part that it splits has one of those. That rules out most guesses
 * without a look at their replies. The parts of the rest are counted. */
#include "engine/search/part_counter.h"

#include <string.h>

/* Numbers stop here, and then stand for any that is as large. Two of them add up in 16 bits. */
enum { MANY = INT16_MAX / 2 };

static int16_t minority(int yes, int all) {
    return (int16_t)min_int(min_int(yes, all - yes), MANY);
}

static bool suits_kernel(const Position *position) {
    return reply_win(position_game(position)->rules) < BYTE_MOST &&
           position->count <= MOST_IN_NETWORK;
}

bool counting_pays(const Search *search, const Position *position) {
    return position->count >=
           (suits_kernel(position) ? search->tuning.network_size : search->tuning.counted_size);
}

static void find_minorities(PartCounter *counter, const Position *position) {
    const Game *game = position_game(position);
    const int length = game->rules.length;
    int here[MAX_LENGTH][MAX_SYMBOLS];
    int copies[2][MAX_SYMBOLS] = {0}; /* the secrets with one or more, and those with more */
    int seen[MAX_SYMBOLS] = {0};
    memset(here, 0, length * sizeof *here);
    for (int i = 0; i < position->count; i++) {
        const Code secret = position_code(position, i);
        for (int place = 0; place < length; place++) {
            const int symbol = code_symbol(secret, place);
            here[place][symbol]++;
            if (seen[symbol] < 2)
                copies[seen[symbol]++][symbol]++;
        }
        for (int place = 0; place < length; place++)
            seen[code_symbol(secret, place)] = 0;
    }
    for (int place = 0; place < length; place++) {
        counter->minorities[place][UINT8_MAX] = (Minorities){0}; /* the padding */
        for (int symbol = 0; symbol < game->symbols; symbol++)
            counter->minorities[place][symbol] =
                (Minorities){.is_here = minority(here[place][symbol], position->count),
                             .occurs = minority(copies[0][symbol], position->count),
                             .occurs_again = (int16_t)min_int(copies[1][symbol], MANY)};
    }
}

void counter_start(PartCounter *counter, Worker *worker, const Position *position) {
    counter->worker = worker;
    counter->position = position;
    counter->by_kernel = suits_kernel(position);
    if (!counter->by_kernel)
        find_minorities(counter, position);
}

/* A number for each of ROW_ALIGNMENT guesses. */
typedef int16_t Numbers[ROW_ALIGNMENT];

static inline int16_t lesser(int16_t left, int16_t right) {
    return (int16_t)(left < right ? left : right);
}

static inline void add_question(Numbers parts, const Numbers minorities) {
    for (int lane = 0; lane < ROW_ALIGNMENT; lane++)
        parts[lane] = lesser((int16_t)(parts[lane] + lesser(parts[lane], minorities[lane])), MANY);
}

static inline void put_larger_first(int16_t *restrict first, int16_t *restrict second) {
    for (int lane = 0; lane < ROW_ALIGNMENT; lane++) {
        const int16_t less = lesser(first[lane], second[lane]);
        first[lane] = (int16_t)(first[lane] + second[lane] - less);
        second[lane] = less;
    }
}

/* No guess from this column on makes more parts. Any order of the questions is sound, and asking
 * the most even ones first is tightest. */
static void most_parts_of(const PartCounter *counter, size_t column, Numbers parts) {
    const ReplyTable *table = counter->position->table;
    const int length = table->game->rules.length;
    Numbers is_here[MAX_LENGTH];
    Numbers occurs[MAX_LENGTH];
    for (int place = 0; place < length; place++) {
        const uint8_t *symbols = table->symbols + place * table->width + column;
        uint8_t again[ROW_ALIGNMENT] = {0};
        Minorities found[ROW_ALIGNMENT];
        for (const uint8_t *earlier = table->symbols + column; earlier < symbols;
             earlier += table->width)
            for (int lane = 0; lane < ROW_ALIGNMENT; lane++)
                again[lane] |= earlier[lane] == symbols[lane];
        for (int lane = 0; lane < ROW_ALIGNMENT; lane++)
            found[lane] = counter->minorities[place][symbols[lane]];
        for (int lane = 0; lane < ROW_ALIGNMENT; lane++) {
            const Minorities one = found[lane];
            is_here[place][lane] = one.is_here;
            occurs[place][lane] = (int16_t)(again[lane] ? one.occurs_again : one.occurs);
        }
        for (int at = place; at > 0; at--)
            put_larger_first(occurs[at - 1], occurs[at]);
    }
    for (int lane = 0; lane < ROW_ALIGNMENT; lane++)
        parts[lane] = 1;
    for (int place = 0; place < length; place++)
        add_question(parts, occurs[place]);
    for (int place = 0; place < length; place++)
        add_question(parts, is_here[place]);
}

/* In a stored table each secret's replies are on a page of their own. */
static Slice gather(const PartCounter *counter, const Slice *slice, size_t column) {
    const ReplyTable *table = counter->position->table;
    Slice vector = *slice;
    if (!table->replies)
        return vector;
    uint8_t *to = counter->worker->scratch.slice;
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

size_t counter_sift(PartCounter *counter, const Slice *slice, int least_parts, size_t column,
                    Sifted *sifted) {
    if (counter->by_kernel)
        return counter->position->table->kernel->sift_by_parts(slice, least_parts, column, sifted);
    for (sifted->passed = 0; !sifted->passed && column < slice->width; column += ROW_ALIGNMENT) {
        Numbers most;
        most_parts_of(counter, slice->first + column, most);
        int lanes[ROW_ALIGNMENT];
        int count = 0;
        for (int lane = 0; lane < ROW_ALIGNMENT; lane++) {
            lanes[count] = lane;
            count += most[lane] >= min_int(least_parts, MANY);
        }
        sifted->column = column;
        if (count)
            counter->vector = gather(counter, slice, column);
        for (const int *lane = lanes; lane < lanes + count; lane++) {
            const Replies replies =
                slice_replies(&counter->vector, (int)(slice->first + column) + *lane);
            Scratch *scratch = &counter->worker->scratch;
            const int parts = replies.high ? count_wide_parts(replies, slice->count, least_parts,
                                                              scratch, slice->win)
                                           : count_parts(replies, slice->count, scratch->marks);
            sifted->losses[*lane] = slice->count - parts;
            sifted->passed |= (uint64_t)(parts >= least_parts) << *lane;
        }
    }
    return column;
}
