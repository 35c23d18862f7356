/* A secret that the first guess does not leave alone takes two queries, and under hit three unless
 * it is the second guess. Of those that then share both replies, all but one take another. So each
 * such *repeat* adds a query, and a pair has as many repeats as there are secrets less parts.
 * With weights, the repeats weigh at least as much as that number of the lightest secrets.
 *
 * A guess makes no more parts of a subset than of the whole, which bounds the repeats without
 * looking at a reply. They are then counted for one part of the first guess after another, until
 * a whole vector of second guesses has too many. */
#include "engine/analyser/pair_bounds.h"

#include <stdlib.h>
#include <string.h>

enum { VECTOR = ROW_ALIGNMENT };

static bool has_small_replies(const Position *position) {
    return reply_win(position_game(position)->rules) < BYTE_MOST;
}

typedef struct {
    PairBounds *bounds;
    const Stop *stop;
} Counting;

static void count_parts(void *context, int vector, int thread) {
    (void)thread;
    const Counting *counting = context;
    const Position *position = counting->bounds->position;
    const size_t column = (size_t)vector * VECTOR;
    _Alignas(VECTOR) uint8_t buffer[MOST_IN_NETWORK * VECTOR];
    uint8_t seen[BYTE_MOST + 1][VECTOR] = {0};
    for (int start = 0; start < position->count; start += MOST_IN_NETWORK) {
        if (stop_is_due(counting->stop))
            return;
        const Slice slice =
            table_slice(position->table, position->rows + start,
                        min_int(MOST_IN_NETWORK, position->count - start), column, VECTOR, buffer);
        for (int i = 0; i < slice.count; i++) {
            const uint8_t *replies = slice.replies + slice.rows[i] * slice.stride;
            for (int lane = 0; lane < VECTOR; lane++)
                seen[replies[lane]][lane] = 1;
        }
    }
    for (int reply = 1; reply <= BYTE_MOST; reply++)
        for (int lane = 0; lane < VECTOR; lane++)
            seen[0][lane] = (uint8_t)(seen[0][lane] + seen[reply][lane]);
    memcpy(counting->bounds->parts + column, seen[0], VECTOR);
}

static Total member_weight(const Position *position, int member) {
    return game_weight(position_game(position), position_secret(position, member));
}

bool pair_bounds_prepare(PairBounds *bounds, const Position *position, int threads,
                         const Stop *stop) {
    const size_t width = position->table->width;
    *bounds = (PairBounds){position, malloc(width), calloc(position->count + 1, sizeof(Total))};
    if (!bounds->parts || !bounds->lightest)
        return false;
    for (int i = 1; i <= position->count; i++)
        bounds->lightest[i] =
            bounds->lightest[i - 1] + member_weight(position, position->count - i);
    memset(bounds->parts, BYTE_MOST, width);
    if (has_small_replies(position))
        threads_for(threads, (int)(width / VECTOR), count_parts, &(Counting){bounds, stop});
    return true;
}

void pair_bounds_clear(PairBounds *bounds) {
    free(bounds->parts);
    free(bounds->lightest);
}

/* What is known from the first guess alone. */
typedef struct {
    Split split; /* only the parts whose repeats are to be counted, in that order */
    Total base;  /* the bound for a pair without repeats */
    int most_repeats;
    int least_repeats[BYTE_MOST + 1]; /* by the number of parts that the second guess makes */
} First;

/* Parts of a few dozen secrets give the most repeats for the time that it takes to count them. */
static int slowness(const Position *part) {
    enum { BEST_SIZE = 32 };
    return max_int(part->count, BEST_SIZE * BEST_SIZE / part->count);
}

static int quickest_first(const void *left, const void *right) {
    return slowness(left) - slowness(right);
}

static void study_first(const PairBounds *bounds, Total limit, First *first) {
    const Position *position = bounds->position;
    const bool hit = position_game(position)->goal == GOAL_HIT;
    Position *parts = first->split.parts;
    int kept = 0;
    first->base = hit ? -member_weight(position, 0) : 0;
    for (int i = 0; i < first->split.count; i++) {
        const int size = parts[i].count;
        first->base += parts[i].weight * (position_is_over(&parts[i]) ? 1 : 1 + (size > 1) + hit);
        if (size == 1 || !has_small_replies(position))
            continue;
        for (int made = 0; made < min_int(size, BYTE_MOST + 1); made++)
            first->least_repeats[made] += size - made;
        if (size <= MOST_IN_NETWORK)
            parts[kept++] = parts[i];
    }
    first->split.count = kept;
    qsort(parts, kept, sizeof *parts, quickest_first);
    first->most_repeats = position->count;
    while (first->most_repeats >= 0 && first->base + bounds->lightest[first->most_repeats] > limit)
        first->most_repeats--;
}

static bool any_within(const int *repeats, int most) {
    int within = 0;
    for (int lane = 0; lane < VECTOR; lane++)
        within |= repeats[lane] <= most;
    return within;
}

/* Replaces what the part's size showed by what its replies do. */
static void count_repeats(const Position *part, size_t column, const uint8_t *restrict made,
                          int *restrict repeats) {
    _Alignas(VECTOR) uint8_t buffer[MOST_IN_NETWORK * VECTOR];
    const int size = part->count;
    const Slice slice = table_slice(part->table, part->rows, size, column, VECTOR, buffer);
    Sifted sifted;
    for (size_t start = 0, end; start < VECTOR; start = end) {
        end = part->table->kernel->sift_by_parts(&slice, 0, start, &sifted);
        for (size_t lane = start; lane < end; lane++)
            repeats[lane] += (int)sifted.losses[lane - start] - max_int(size - made[lane], 0);
    }
}

static void bound_vector(const PairBounds *bounds, Worker *worker, const First *first,
                         size_t column, Total *totals) {
    const ReplyTable *table = bounds->position->table;
    const uint8_t *made = bounds->parts + column;
    const int lanes = min_int(VECTOR, table->columns - (int)column);
    int repeats[VECTOR];
    for (int lane = 0; lane < VECTOR; lane++)
        repeats[lane] = lane < lanes ? first->least_repeats[made[lane]] : MAX_CODES;
    worker_spend(worker, VECTOR);
    for (int i = 0; i < first->split.count && any_within(repeats, first->most_repeats); i++) {
        count_repeats(&first->split.parts[i], column, made, repeats);
        worker_spend(worker, 8LL * first->split.parts[i].count);
    }
    for (int lane = 0; lane < lanes; lane++)
        totals[table->guess_of[column + lane]] = first->base + bounds->lightest[repeats[lane]];
}

Total *pair_bounds_after(const PairBounds *bounds, Worker *worker, int first, Total limit) {
    const ReplyTable *table = bounds->position->table;
    First known = {.split = split_create(bounds->position, first)};
    Total *totals = known.split.parts ? malloc(table->columns * sizeof *totals) : NULL;
    if (totals)
        study_first(bounds, limit, &known);
    else
        worker_out_of_memory(worker);
    for (size_t column = 0; totals && column < table->width; column += VECTOR) {
        bound_vector(bounds, worker, &known, column, totals);
        if (worker_must_stop(worker)) {
            free(totals);
            totals = NULL;
        }
    }
    free(known.split.parts);
    return totals;
}
