#include "engine/search/sieve/sifter.h"

static const SiftMethod *choose_method(const Sifter *sifter, Total most) {
    const Search *search = sifter->worker->search;
    const Position *position = sifter->position;
    const bool fits_kernel = position->count <= search->tuning.byte_size;
    if (has_few_replies(search->game->rules))
        return fits_kernel ? &BY_LOSS : &PASS_ALL;
    /* A limit that allows the loss of everything turns no guess away. */
    const bool can_weigh =
        fits_kernel && most < (sifter->weighted ? position->weight : position->count);
    /* Elsewhere the number of parts gives only a weak bound on the loss. */
    const bool parts_give_loss = sifter->goal == GOAL_HIT && !sifter->weighted;
    if (counting_pays(search, position) && (parts_give_loss || !can_weigh))
        return &BY_PARTS;
    return can_weigh ? &BY_LOSS : &PASS_ALL;
}

static bool take_next_slice(Sifter *sifter) {
    /* A guess keeps at most one secret of each part. */
    const int few_parts = max_int(sifter->sieve.least_kept - 1, 0);
    if (!next_slice_before(sifter->worker, sifter->position, few_parts, sifter->end_column,
                           &sifter->slice))
        return false;
    sifter->slice.goal = sifter->goal;
    sifter->end = 0;
    return true;
}

void sifter_start(Sifter *sifter, Worker *worker, const Position *position, Columns columns,
                  Goal goal, bool weighted, Total most) {
    /* Member by member, since the arrays are large and most need no zeros. */
    sifter->worker = worker;
    sifter->position = position;
    sifter->end_column = columns.end;
    sifter->goal = goal;
    sifter->weighted = weighted;
    sifter->limit = -1;
    sifter->sieve.least_kept = 0;
    sifter->sieve.wants_sizes = false;
    sifter->slice = (Slice){.first = columns.first};
    sifter->end = sifter->sifted.passed = 0;
    sifter->passed = &sifter->slice;
    sifter->method = choose_method(sifter, most);
    sifter->method->start(sifter, most);
    take_next_slice(sifter);
}

/* The next column of the slice that passes, or its width. */
static size_t next_in_slice(Sifter *sifter) {
    Sifted *sifted = &sifter->sifted;
    while (sifted->passed || (sifter->end = sifter->method->sift(sifter), sifted->passed)) {
        const int lane = __builtin_ctzll(sifted->passed);
        sifted->passed &= sifted->passed - 1;
        if (sifted->losses[lane] <= sifter->sieve.limit)
            return sifted->column + lane;
    }
    return sifter->slice.width;
}

/* The most secrets that weigh no more than `limit`. */
static int most_secrets_within(const Sifter *sifter, Total limit) {
    const Position *position = sifter->position;
    if (!sifter->weighted)
        return (int)min_total(limit, position->count);
    int count = 0;
    while (count < position->count &&
           (limit -= position->table->weights[position->rows[position->count - 1 - count]]) >= 0)
        count++;
    return count;
}

static void set_limit(Sifter *sifter, Total limit) {
    sifter->limit = limit;
    sifter->sieve.least_kept = sifter->position->count - most_secrets_within(sifter, limit);
    sifter->sieve.limit = sifter->method->own_limit(sifter, limit);
}

int sifter_next(Sifter *sifter, Total limit) {
    if (limit < 0 || is_halted(sifter->worker))
        return NO_COLUMN;
    sifter->worker->effort += sifter->position->count;
    if (limit != sifter->limit)
        set_limit(sifter, limit);
    size_t next = 0;
    while ((next = next_in_slice(sifter)) == sifter->slice.width)
        if (!take_next_slice(sifter))
            return NO_COLUMN;
    const int column = (int)(sifter->slice.first + next);
    return column < sifter->position->table->columns ? column : NO_COLUMN;
}
