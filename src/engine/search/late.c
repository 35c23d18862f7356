#include "engine/search/late.h"

#include "engine/search/pricing.h"

/* Some guess separates any two secrets and, under hit, each can be guessed. So every query can
 * finish one of them, and under identify the last query two. */
static int depth_that_suffices(const Objective *objective, int size) {
    return size - (objective->goal == GOAL_IDENTIFY);
}

/* All but the most that a tree can finish in time are late, and weigh at least the lightest. */
Value late_by_size(const Objective *objective, const Position *position, int cap) {
    const int size = position->count;
    const int in_time = cap - objective->spare;
    const int enough = depth_that_suffices(objective, size);
    if (enough <= in_time)
        return exactly(0, cap);
    if (enough > cap && size > capacity_within(objective, position->reach, cap))
        return at_least(NO_POLICY);
    const int finished = in_time > 0 ? capacity_within(objective, position->reach, in_time) : 0;
    const Total late = lightest_weight(objective, position, max_int(size - finished, 0));
    /* With no query left all are late. With one, under hit, it goes to the heaviest. */
    const bool settled = enough <= cap && in_time <= (objective->goal == GOAL_HIT);
    return settled ? exactly(late, cap) : at_least(late);
}

static Total weight_won(const Objective *objective, const Position *position, int column) {
    for (int i = 0; i < position->count && objective->goal == GOAL_HIT; i++)
        if (member_column(position, i) == column)
            return member_weight(objective, position, i);
    return 0;
}

/* Where there is time for just one guess, and under hit for one more in each part, the secrets that
 * are late are those that the guess loses: see static_bounds.c. A scan's bound is `apart_total`
 * plus the least of a loss less the weight won. Under hit, each part also saves just one secret. */
static Total least_loss(const Objective *objective, const Position *position, Scan scan) {
    const int parts = max_int(scan.reach.branches, scan.reach.saving - 1);
    return max_total(scan.bound - apart_total(objective, position),
                     lightest_weight(objective, position, max_int(position->count - parts, 0)));
}

Value late_by_scan(const Worker *worker, const Position *position, Scan scan, int cap) {
    const Objective *objective = &worker->objective;
    const int in_time = cap - objective->spare;
    const bool one_guess = in_time == perfect_depth(objective, position->count);
    Position measured = *position;
    measured.reach = scan.reach;
    Total least = late_by_size(objective, &measured, cap).total;
    if (one_guess)
        least = max_total(least, least_loss(objective, position, scan));
    if (scan.column == NO_COLUMN)
        return at_least(least);
    const Price price =
        price_if_perfect(worker, position, worker_replies(worker, position, scan.column));
    const int depth = 1 + depth_that_suffices(objective, price.largest);
    if (depth <= in_time)
        return exactly(0, cap);
    const Total loss = price.bound - apart_total(objective, position) +
                       weight_won(objective, position, scan.column);
    const bool reached = one_guess && loss == least && depth <= cap && price.parts > 1;
    return reached ? exactly(least, cap) : at_least(least);
}
