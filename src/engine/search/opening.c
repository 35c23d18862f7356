/* Guesses that are played in turn, whatever the replies. */
#include <stdlib.h>

#include "engine/search/state.h"

static Value solve_part(Worker *worker, const Position *part, Forced forced, int cap,
                        Total budget) {
    const Objective *objective = &worker->objective;
    if (is_won(objective, part->history.last.reply))
        return exactly(cap < objective->spare ? weight_of(objective, part) : 0,
                       objective->spare ? cap : 0);
    return solve_opening(worker, part, part->count > 1 ? forced : (Forced){.first = NO_CODE}, cap,
                         budget);
}

/* The first round asks only for what is known already, so that each part of the second has a budget
 * that allows for the others. */
static Value add_up_parts(Worker *worker, Split split, Value *values, Forced forced, int cap,
                          Total budget) {
    Value sum = exactly(0, 0);
    for (int i = 0; i < split.count; i++) {
        values[i] = solve_part(worker, &split.parts[i], forced, cap, 0);
        sum.total = min_total(sum.total + values[i].total, NO_POLICY);
    }
    for (int i = 0; i < split.count; i++) {
        const Value before = values[i];
        const Total left = budget == NO_POLICY ? budget : budget - sum.total + before.total;
        const Value value =
            before.exact || sum.total >= budget
                ? before
                : value_merge(before, solve_part(worker, &split.parts[i], forced, cap, left));
        sum.total = min_total(sum.total + value.total - before.total, NO_POLICY);
        sum.depth = max_int(sum.depth, value.depth);
        sum.exact &= value.exact;
    }
    return sum;
}

Value solve_opening(Worker *worker, const Position *position, Forced forced, int cap,
                    Total budget) {
    if (forced.first == NO_CODE || position_is_over(position))
        return solve(worker, position, cap, budget);
    const int guess = game_find_guess(position_game(position), forced.first);
    if (!forced.then.count || cap < 1)
        return solve_guess(worker, position, guess, cap, budget);
    const Objective *objective = &worker->objective;
    const Total own = weight_of(objective, position) * objective->per_query;
    const Split split = split_create(position, guess);
    Value *values = split.parts ? malloc(split.count * sizeof *values) : NULL;
    Value sum = at_least(0);
    if (values)
        sum = add_up_parts(worker, split, values, forced_rest(forced), cap_below(cap),
                           budget == NO_POLICY ? budget : budget - own);
    else
        worker_out_of_memory(worker);
    free(values);
    free(split.parts);
    return sum.exact ? exactly(own + sum.total, sum.depth + 1) : at_least(own + sum.total);
}
