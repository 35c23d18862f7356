/* A guess that cannot win costs at least `apart_total` plus its loss: the weight of the secrets
 * that are not alone in their part (identify), or not the heaviest of it (hit). The kernel adds up
 * weights that are rounded down to bytes, so it never overstates a loss. */
#include "search/sieve.h"

#include <string.h>

#include "search/members.h"
#include "search/pricing.h"

typedef struct {
    Worker *worker;
    Slice slice;
    Sieve sieve;
    Total unit; /* the weight that counts as 1 */
    bool sifting;
    size_t end; /* of the vector in hand */
    Sifted sifted;
} Sifter;

/* `weights` may be NULL. No later limit may exceed `most`. */
static void sifter_start(Sifter *sifter, Worker *worker, const Position *position, Goal goal,
                         const Total *weights, Total most) {
    sifter->worker = worker;
    sifter->slice = worker_slice(worker, position->rows, position->count);
    sifter->slice.goal = goal;
    sifter->unit = most / (BYTE_MOST - 1) + 1;
    sifter->sifting = position->count <= worker->search->tuning.byte_size &&
                      most < (weights ? position->weight : position->count);
    sifter->sieve.has_rival = false;
    sifter->end = sifter->sifted.passed = 0;
    memset(sifter->sieve.kept_by_rival, 0, min_int(position->count, BYTE_MOST));
    for (int i = 0; i < position->count && sifter->sifting; i++)
        sifter->sieve.weights[i] =
            (uint8_t)(weights ? min_total(weights[position->rows[i]] / sifter->unit, BYTE_MOST)
                              : sifter->unit == 1);
}

/* The next guess whose loss may be within `limit`, or -1. */
static int sifter_next(Sifter *sifter, Total limit) {
    const Search *search = sifter->worker->search;
    const size_t guesses = search->game->guess_count;
    Sifted *sifted = &sifter->sifted;
    if (limit < 0 || search_is_halted(search))
        return -1;
    sifter->worker->effort += sifter->slice.count;
    if (!sifter->sifting)
        return sifter->end < guesses ? (int)sifter->end++ : -1;
    sifter->sieve.limit = (int)(limit / sifter->unit);
    while (sifted->passed ||
           (sifter->end = search->kernel->sift(&sifter->slice, &sifter->sieve, sifter->end, sifted),
            sifted->passed)) {
        const int lane = __builtin_ctzll(sifted->passed);
        sifted->passed &= sifted->passed - 1;
        if (sifted->losses[lane] <= sifter->sieve.limit && sifted->column + lane < guesses)
            return (int)sifted->column + lane;
    }
    return -1;
}

/* Rounding lets through every guess that loses the same secrets as the best so far, and they are
 * many. None that loses them all can be better. */
static void sifter_set_rival(Sifter *sifter, int column) {
    const ReplyTable *table = &sifter->worker->search->table;
    const Slice *slice = &sifter->slice;
    int *sizes = sifter->worker->scratch.sizes;
    Reply replies[BYTE_MOST];
    if (!sifter->sifting)
        return;
    for (int i = 0; i < slice->count; i++) {
        replies[i] = table_reply(table, slice->rows[i], column);
        sifter->sieve.kept_by_rival[i] = sizes[replies[i]]++ ? 0 : BYTE_MOST;
    }
    for (int i = 0; i < slice->count; i++) {
        if (slice->goal == GOAL_IDENTIFY && sizes[replies[i]] > 1)
            sifter->sieve.kept_by_rival[i] = 0;
        sizes[replies[i]] = 0;
    }
    sifter->sieve.has_rival = true;
}

static void consider(const Worker *worker, const Position *position, int column, Scan *scan) {
    scan_offer(scan, worker->search->objective.goal, column,
               price_if_perfect(worker, position, column));
}

/* The secrets that a guess does not put first in a part are its loss under hit, at a weight of 1.
 * Members are in the scan already, and no other guess has more branches or merit than parts. */
static void scan_for_reach(Worker *worker, const Position *position, Scan *scan) {
    const Search *search = worker->search;
    if (search->table.reply_count <= FEW_REPLIES) {
        const Slice slice = worker_slice(worker, position->rows, position->count);
        const Total all_apart = scan_base(slice.goal, slice.count) - slice.count;
        const Scan unweighted = search->kernel->scan(&slice, all_apart);
        consider(worker, position, unweighted.column, scan);
        scan->reach = unweighted.bound > all_apart ? unweighted.reach
                                                   : reach_of_size(&search->objective, slice.count);
        return;
    }
    Sifter sifter;
    sifter_start(&sifter, worker, position, GOAL_HIT, NULL,
                 max_int(position->count - scan->reach.branches - 1, 0));
    for (int column;
         (column = sifter_next(&sifter, position->count - scan->reach.branches - 1)) >= 0;)
        consider(worker, position, column, scan);
}

Scan sieve_scan(Worker *worker, const Position *position, Scan members) {
    const Objective *objective = &worker->search->objective;
    const Total apart = apart_total(objective, position);
    Scan scan = members;
    if (scan.bound <= apart && scan.largest <= 2) {
        scan.reach = reach_of_size(objective, position->count);
        return scan;
    }
    scan_for_reach(worker, position, &scan);
    if (scan.bound <= apart || (objective->goal == GOAL_HIT && !objective->weights))
        return scan;
    Sifter sifter;
    sifter_start(&sifter, worker, position, objective->goal, objective->weights,
                 scan.bound - apart - 1);
    sifter_set_rival(&sifter, scan.column);
    for (int column; (column = sifter_next(&sifter, scan.bound - apart - 1)) >= 0;) {
        consider(worker, position, column, &scan);
        if (scan.column == column)
            sifter_set_rival(&sifter, column);
    }
    return scan;
}

void sieve_survey(Worker *worker, const Position *position, const Survey *survey, Total budget,
                  Candidates *list) {
    const Search *search = worker->search;
    const Objective *objective = &search->objective;
    const Total apart = apart_total(objective, position);
    list->count = 0;
    list->others = max_total(apart, budget);
    for (int i = 0; i < position->count && objective->goal == GOAL_HIT && !search_is_halted(search);
         i++) {
        const int column = search->table.own_column[position->rows[i]];
        candidates_offer(list, budget, column, price_of(worker, position, survey, column));
    }
    const Total limit = budget - apart - 1;
    Sifter sifter;
    sifter_start(&sifter, worker, position, objective->goal, objective->weights,
                 max_total(limit, 0));
    for (int column; (column = sifter_next(&sifter, limit)) >= 0;) {
        const Price price = price_of(worker, position, survey, column);
        if (!price.wins)
            candidates_offer(list, budget, column, price);
    }
}
