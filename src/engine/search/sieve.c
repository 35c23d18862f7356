/* A guess that cannot win costs at least `apart_total` plus its loss: the weight of the secrets
 * that are not alone in their part (identify), or not the heaviest of it (hit). The kernel adds up
 * weights that are rounded down to fit its lanes, so it never overstates a loss. */
#include "engine/search/sieve.h"

#include <string.h>

#include "engine/search/members.h"
#include "engine/search/part_counter.h"
#include "engine/search/pricing.h"

typedef struct {
    Worker *worker;
    const Position *position;
    Goal goal;
    Slice slice;
    Sieve sieve;
    Total unit; /* the weight that counts as 1 */
    Total most;
    Total limit; /* that the sieve is set to, or -1 */
    bool weighted;
    bool sifting;  /* with the kernel */
    bool counting; /* in its place; its losses and its limit are then numbers of secrets */
    PartCounter counter;
    size_t end; /* of the vector in hand, in the slice */
    Sifted sifted;
} Sifter;

static bool sifter_next_slice(Sifter *sifter) {
    /* A guess keeps at most one secret of each part. */
    const int few_parts = max_int(sifter->sieve.least_kept - 1, 0);
    if (!next_slice(sifter->worker, sifter->position, few_parts, &sifter->slice))
        return false;
    sifter->slice.goal = sifter->goal;
    sifter->end = 0;
    return true;
}

/* No later limit may exceed `most`. */
static void sifter_start(Sifter *sifter, Worker *worker, const Position *position, Goal goal,
                         bool weighted, Total most) {
    sifter->worker = worker;
    sifter->position = position;
    sifter->goal = goal;
    sifter->slice = (Slice){0};
    const Total sum = weighted ? position->weight : position->count;
    const bool few = has_few_replies(worker->search->game->rules);
    const Total top = few ? UINT32_MAX : BYTE_MOST;
    sifter->unit = (few ? sum : most) / (top - 1) + 1;
    sifter->most = min_total(most, sum);
    sifter->sifting = position->count <= worker->search->tuning.byte_size && (few || most < sum);
    /* A count of parts gives the loss itself only under `hit` without weights. */
    sifter->counting = !few && counting_pays(worker->search, position) &&
                       (!sifter->sifting || (goal == GOAL_HIT && !weighted));
    sifter->sifting &= !sifter->counting;
    sifter->weighted = weighted;
    sifter->limit = -1;
    sifter->sieve.least_kept = 0;
    if (sifter->counting)
        counter_start(&sifter->counter, worker, position);
    sifter->sieve.has_rival = sifter->sieve.wants_sizes = false;
    sifter->end = sifter->sifted.passed = 0;
    memset(sifter->sieve.kept_by_rival, 0, min_int(position->count, BYTE_MOST));
    const Total *weights = position->table->weights;
    for (int i = 0; i < position->count && sifter->sifting; i++)
        sifter->sieve.weights[i] =
            (uint32_t)min_total((weighted ? weights[position->rows[i]] : 1) / sifter->unit, top);
    sifter_next_slice(sifter);
}

static size_t sift_on(Sifter *sifter) {
    const Position *position = sifter->position;
    if (sifter->counting)
        return counter_sift(&sifter->counter, &sifter->slice,
                            position->count - (int)sifter->sieve.limit, sifter->end,
                            &sifter->sifted);
    return position->table->kernel->sift(&sifter->slice, &sifter->sieve, sifter->end,
                                         &sifter->sifted);
}

/* The next column of the slice that passes, or its width. */
static size_t next_in_slice(Sifter *sifter) {
    Sifted *sifted = &sifter->sifted;
    if (!sifter->sifting && !sifter->counting)
        return sifter->end < sifter->slice.width ? sifter->end++ : sifter->end;
    while (sifted->passed || (sifter->end = sift_on(sifter), sifted->passed)) {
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

static void sifter_set_limit(Sifter *sifter, Total limit) {
    const int most_lost = most_secrets_within(sifter, limit);
    sifter->limit = limit;
    sifter->sieve.least_kept = sifter->position->count - most_lost;
    sifter->sieve.limit =
        (uint32_t)(sifter->counting ? most_lost : min_total(limit, sifter->most) / sifter->unit);
}

/* To the guess last given out. */
static Replies sifter_replies(const Sifter *sifter, int column) {
    return sifter->counting ? counter_replies(&sifter->counter, &sifter->slice, column)
                            : slice_replies(&sifter->slice, column);
}

/* The next guess whose loss may be within `limit`, or NO_COLUMN. */
static int sifter_next(Sifter *sifter, Total limit) {
    if (limit < 0 || is_halted(sifter->worker))
        return NO_COLUMN;
    sifter->worker->effort += sifter->position->count;
    if (limit != sifter->limit)
        sifter_set_limit(sifter, limit);
    size_t next = 0;
    while ((next = next_in_slice(sifter)) == sifter->slice.width)
        if (!sifter_next_slice(sifter))
            return NO_COLUMN;
    const int column = (int)(sifter->slice.first + next);
    return column < sifter->position->table->columns ? column : NO_COLUMN;
}

/* Rounding lets through every guess that loses the same secrets as the best so far, and they are
 * many. None that loses them all can be better. */
static void sifter_set_rival(Sifter *sifter, int column) {
    const int count = sifter->position->count;
    int *sizes = sifter->worker->scratch.sizes;
    if (!sifter->sifting || has_few_replies(sifter->worker->search->game->rules))
        return;
    const Replies replies = worker_replies(sifter->worker, sifter->position, column);
    for (int i = 0; i < count; i++)
        sifter->sieve.kept_by_rival[i] = sizes[reply_at(replies, i)]++ ? 0 : BYTE_MOST;
    for (int i = 0; i < count; i++) {
        if (sifter->goal == GOAL_IDENTIFY && sizes[reply_at(replies, i)] > 1)
            sifter->sieve.kept_by_rival[i] = 0;
        sizes[reply_at(replies, i)] = 0;
    }
    sifter->sieve.has_rival = true;
}

static void consider(const Sifter *sifter, int column, Scan *scan) {
    const Replies replies = sifter_replies(sifter, column);
    scan_offer(scan, sifter->worker->search->objective.goal, column,
               price_if_perfect(sifter->worker, sifter->position, replies));
}

/* Pricing each member would read a large position's replies from all over the table. A member loses
 * as any guess does, but under `hit` saves one query more, so a sieve with that slack finds it. */
static bool sifts_members(const Search *search, const Position *position) {
    return !search->objective.weighted && counting_pays(search, position);
}

static int slack_for_members(const Search *search, const Position *position) {
    return search->objective.goal == GOAL_HIT && sifts_members(search, position);
}

/* Finds the position's reach, and returns the fewest secrets that a guess other than a member
 * loses. The members are in the scan already, unless they are sifted too. Another guess adds to the
 * reach only with more parts than any so far, and the sieve for `hit` without weights finds those:
 * it loses all but one of each part. */
static int scan_for_reach(Worker *worker, const Position *position, Scanning *scanning,
                          Scan *scan) {
    const Objective *objective = &worker->search->objective;
    if (has_few_replies(worker->search->game->rules)) {
        const Total all_apart = apart_count(objective, position);
        const Scan unweighted = scan_further(worker, position, all_apart, 0, scanning);
        const Replies replies = worker_replies(worker, position, unweighted.column);
        scan_offer(scan, objective->goal, unweighted.column,
                   price_if_perfect(worker, position, replies));
        scan->reach = unweighted.bound > all_apart ? unweighted.reach
                                                   : reach_of_size(objective, position->count);
        return objective->goal == GOAL_HIT ? position->count - scan->reach.branches
                                           : (int)(unweighted.bound - all_apart);
    }
    const int most = position->count - 1 + slack_for_members(worker->search, position);
    Sifter sifter;
    sifter_start(&sifter, worker, position, GOAL_HIT, false,
                 max_int(most - scan->reach.branches, 0));
    for (int column; (column = sifter_next(&sifter, most - scan->reach.branches)) >= 0;)
        consider(&sifter, column, scan);
    return position->count - scan->reach.branches;
}

Scan sieve_scan(Worker *worker, const Position *position, bool any_bound, Scanning *scanning) {
    const Objective *objective = &worker->search->objective;
    const Total apart = apart_total(objective, position);
    /* Under identify a member is no better than any other guess, which a scan finds sooner. */
    const bool members_first = has_few_replies(worker->search->game->rules)
                                   ? objective->goal == GOAL_HIT
                                   : !sifts_members(worker->search, position);
    Scan scan = members_first ? members_scan(worker, position)
                              : (Scan){.bound = NO_POLICY, .largest = position->count};
    if (scan.bound <= apart && scan.largest <= 2) {
        scan.reach = reach_of_size(objective, position->count);
        return scan;
    }
    const Total least = apart + lightest_weight(objective, position,
                                                scan_for_reach(worker, position, scanning, &scan));
    if (scan.bound <= least)
        return scan;
    if (any_bound && objective->weighted)
        return (Scan){scan.reach, least, NO_COLUMN, position->count};
    Sifter sifter;
    sifter_start(&sifter, worker, position, objective->goal, objective->weighted,
                 scan.bound - apart - 1);
    sifter_set_rival(&sifter, scan.column);
    for (int column; (column = sifter_next(&sifter, scan.bound - apart - 1)) >= 0;) {
        consider(&sifter, column, &scan);
        if (scan.column == column)
            sifter_set_rival(&sifter, column);
    }
    return scan;
}

/* Weights that differ little hardly change the order of guesses, so the sizes of the parts will do
 * for an estimate. A part that is too large to be finished perfectly takes further queries, and
 * each costs at least the lightest weight. */
static Price price_by_sizes(const Sifter *sifter, const Position *position, const Survey *survey,
                            int column) {
    const Objective *objective = &sifter->worker->search->objective;
    const bool hit = objective->goal == GOAL_HIT;
    const size_t lane = column - sifter->slice.first - sifter->sifted.column;
    uint64_t sum = 0;
    int largest = 0;
    int saved = 0; /* on one query for each secret, or under hit two */
    for (int reply = 0; reply <= objective->win; reply++) {
        const int size = sifter->sifted.sizes[reply][lane];
        sum += survey->prices[size];
        largest = max_int(largest, size);
        saved += hit ? size > 0 : size == 1;
    }
    const Total further = (Total)(sum >> 32) - ((1 + hit) * position->count - saved);
    const Total bound =
        apart_total(objective, position) + sifter->sifted.losses[lane] * sifter->unit +
        min_total(further, position->count) * lightest_weight(objective, position, 1);
    return (Price){.bound = largest <= survey->capacity ? bound : NO_POLICY,
                   .estimate = nominal_estimate((uint32_t)sum, position->count),
                   .wins = hit && sifter->sifted.sizes[objective->win][lane]};
}

static bool is_nearly_flat(const Search *search, const Position *position) {
    const Total heaviest = member_weight(&search->objective, position, 0);
    const Total lightest = member_weight(&search->objective, position, position->count - 1);
    return heaviest < search->tuning.flat_ratio * lightest;
}

void sieve_survey(Worker *worker, const Position *position, const Survey *survey, Total budget,
                  Candidates *list) {
    const Search *search = worker->search;
    const Objective *objective = &search->objective;
    const Total apart = apart_total(objective, position);
    list->count = 0;
    list->others = max_total(apart - slack_for_members(search, position), budget);
    const bool members_first = objective->goal == GOAL_HIT && !sifts_members(search, position);
    for (int i = 0; i < position->count && members_first && !is_halted(worker); i++) {
        const int column = member_column(position, i);
        candidates_offer(
            list, budget, column,
            price_of(worker, position, survey, worker_replies(worker, position, column)));
        worker->effort += position->count;
    }
    const Total limit = budget - apart - 1 + slack_for_members(search, position);
    Sifter sifter;
    sifter_start(&sifter, worker, position, objective->goal, objective->weighted,
                 max_total(limit, 0));
    const bool by_sizes = sifter.sifting && has_few_replies(search->game->rules) &&
                          !search->scope.width && is_nearly_flat(search, position);
    sifter.sieve.wants_sizes = by_sizes;
    for (int column; (column = sifter_next(&sifter, limit)) >= 0;) {
        const Price price =
            by_sizes ? price_by_sizes(&sifter, position, survey, column)
                     : price_of(worker, position, survey, sifter_replies(&sifter, column));
        if (!price.wins || !members_first)
            candidates_offer(list, budget, column, price);
    }
}
