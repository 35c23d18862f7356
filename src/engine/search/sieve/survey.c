/* Lists the guesses whose loss leaves them a chance to come in under the budget. */
#include "engine/search/sieve/sieve.h"
#include "engine/search/sieve/sifter.h"

/* Weights that differ little hardly change the order of guesses, so the sizes of the parts will do
 * for an estimate. A part that is too large to be finished perfectly takes further queries, and
 * each costs at least the lightest weight. */
static Price price_by_sizes(const Sifter *sifter, const Position *position, const Survey *survey,
                            int column) {
    const Objective *objective = &sifter->worker->objective;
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

static bool is_nearly_flat(const Worker *worker, const Position *position) {
    const Total heaviest = member_weight(&worker->objective, position, 0);
    const Total lightest = member_weight(&worker->objective, position, position->count - 1);
    return heaviest < worker->search->tuning.flat_ratio * lightest;
}

void sieve_survey_within(Worker *worker, const Position *position, const Survey *survey,
                         Total budget, Columns columns, Candidates *list) {
    const Search *search = worker->search;
    const Objective *objective = &worker->objective;
    const Total apart = apart_total(objective, position);
    list->count = 0;
    list->others = max_total(apart - slack_for_members(worker, position), budget);
    const bool members_first = objective->goal == GOAL_HIT && !sifts_members(worker, position);
    for (int i = 0; i < position->count && members_first && !columns.first && !is_halted(worker);
         i++) {
        const int column = member_column(position, i);
        candidates_offer(
            list, budget, column,
            price_of(worker, position, survey, worker_replies(worker, position, column)));
        worker->effort += position->count;
    }
    const Total limit = budget - apart - 1 + slack_for_members(worker, position);
    Sifter sifter;
    sifter_start(&sifter, worker, position, columns, objective->goal, objective->weighted,
                 max_total(limit, 0));
    const bool by_sizes = sifter.method == &BY_LOSS && has_few_replies(search->game->rules) &&
                          !worker->scope.width && is_nearly_flat(worker, position);
    sifter.sieve.wants_sizes = by_sizes;
    for (int column; (column = sifter_next(&sifter, limit)) >= 0;) {
        const Price price =
            by_sizes ? price_by_sizes(&sifter, position, survey, column)
                     : price_of(worker, position, survey, sifter_replies(&sifter, column));
        if (!price.wins || !members_first)
            candidates_offer(list, budget, column, price);
    }
}
