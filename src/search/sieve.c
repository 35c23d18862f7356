/* A guess that cannot win costs at least `apart_total` plus its loss: the weight of the secrets
 * that are not alone in their part (identify), or not the heaviest of it (hit). The kernel adds up
 * weights that are rounded down to fit its lanes, so it never overstates a loss. */
#include "search/sieve.h"

#include <string.h>

#include "search/members.h"
#include "search/pricing.h"

typedef struct {
    Worker *worker;
    Slice slice;
    Sieve sieve;
    Total unit; /* the weight that counts as 1 */
    Total most;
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
    const Total sum = weights ? position->weight : position->count;
    const bool few = has_few_replies(worker->search);
    const Total top = few ? UINT32_MAX : BYTE_MOST;
    sifter->unit = (few ? sum : most) / (top - 1) + 1;
    sifter->most = min_total(most, sum);
    sifter->sifting = position->count <= worker->search->tuning.byte_size && (few || most < sum);
    sifter->sieve.has_rival = sifter->sieve.wants_sizes = false;
    sifter->end = sifter->sifted.passed = 0;
    memset(sifter->sieve.kept_by_rival, 0, min_int(position->count, BYTE_MOST));
    for (int i = 0; i < position->count && sifter->sifting; i++)
        sifter->sieve.weights[i] =
            (uint32_t)min_total((weights ? weights[position->rows[i]] : 1) / sifter->unit, top);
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
    sifter->sieve.limit = (uint32_t)(min_total(limit, sifter->most) / sifter->unit);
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
    if (!sifter->sifting || has_few_replies(sifter->worker->search))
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
 * Members are in the scan already, and no other guess has more branches or merit than parts.
 * Returns the fewest secrets that any other guess loses. */
static int scan_for_reach(Worker *worker, const Position *position, Scan *scan) {
    const Search *search = worker->search;
    if (has_few_replies(search)) {
        const Slice slice = worker_slice(worker, position->rows, position->count);
        const Total all_apart = scan_base(slice.goal, slice.count) - slice.count;
        const Scan unweighted = search->kernel->scan(&slice, all_apart);
        consider(worker, position, unweighted.column, scan);
        scan->reach = unweighted.bound > all_apart ? unweighted.reach
                                                   : reach_of_size(&search->objective, slice.count);
        return slice.goal == GOAL_HIT ? slice.count - scan->reach.branches
                                      : (int)(unweighted.bound - all_apart);
    }
    Sifter sifter;
    sifter_start(&sifter, worker, position, GOAL_HIT, NULL,
                 max_int(position->count - scan->reach.branches - 1, 0));
    for (int column;
         (column = sifter_next(&sifter, position->count - scan->reach.branches - 1)) >= 0;)
        consider(worker, position, column, scan);
    return position->count - scan->reach.branches;
}

static Total lightest(const Objective *objective, const Position *position, int count) {
    Total weight = 0;
    for (int i = position->count - count; i < position->count; i++)
        weight += weight_of(objective, position->rows[i]);
    return weight;
}

Scan sieve_scan(Worker *worker, const Position *position, Scan members, bool hasty) {
    const Objective *objective = &worker->search->objective;
    const Total apart = apart_total(objective, position);
    Scan scan = members;
    if (scan.bound <= apart && scan.largest <= 2) {
        scan.reach = reach_of_size(objective, position->count);
        return scan;
    }
    const Total least =
        apart + lightest(objective, position, scan_for_reach(worker, position, &scan));
    if (scan.bound <= least)
        return scan;
    if (hasty && objective->weights)
        return (Scan){scan.reach, least, NO_COLUMN, position->count};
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

/* Weights that differ little hardly change the order of guesses, so the sizes of the parts will do
 * for an estimate, and the loss for a bound. */
static Price price_by_sizes(const Sifter *sifter, const Position *position, const Survey *survey,
                            int column) {
    const Objective *objective = &sifter->worker->search->objective;
    const size_t lane = column - sifter->sifted.column;
    uint64_t sum = 0;
    for (int reply = 0; reply <= objective->win; reply++)
        sum += survey->prices[sifter->sifted.sizes[reply][lane]];
    const Total bound =
        apart_total(objective, position) + sifter->sifted.losses[lane] * sifter->unit;
    return (Price){.bound = sum >> 32 < PRICED_OUT ? bound : NO_POLICY,
                   .estimate = nominal_estimate((uint32_t)sum, position->count),
                   .wins =
                       objective->goal == GOAL_HIT && sifter->sifted.sizes[objective->win][lane]};
}

static bool is_nearly_flat(const Search *search, const Position *position) {
    const Total heaviest = weight_of(&search->objective, position->rows[0]);
    const Total lightest = weight_of(&search->objective, position->rows[position->count - 1]);
    return heaviest < search->tuning.flat_ratio * lightest;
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
    const bool by_sizes = sifter.sifting && has_few_replies(search) && !search->scope.width &&
                          is_nearly_flat(search, position);
    sifter.sieve.wants_sizes = by_sizes;
    for (int column; (column = sifter_next(&sifter, limit)) >= 0;) {
        const Price price = by_sizes ? price_by_sizes(&sifter, position, survey, column)
                                     : price_of(worker, position, survey, column);
        if (!price.wins)
            candidates_offer(list, budget, column, price);
    }
}
