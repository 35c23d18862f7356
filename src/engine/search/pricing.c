#include "engine/search/pricing.h"

#include "engine/system/batch.h"

/* The parts of a guess. Their sizes are in the scratch space, by reply, until they are taken. */
typedef struct {
    int count;
    Reply *restrict replies;
    Row *restrict heaviest; /* the first member of each */
} Census;

static inline Census census_begin(const Worker *worker) {
    return (Census){0, worker->scratch.part_replies, worker->scratch.part_members};
}

static inline void census_add(Census *census, int *restrict sizes, Replies replies, int first,
                              const int count) {
    Reply batch[BATCH];
    for (int i = 0; i < count; i++)
        batch[i] = reply_at(replies, first + i);
    end_loads();
    for (int i = 0; i < count; i++) {
        census->replies[census->count] = batch[i];
        census->heaviest[census->count] = (Row)(first + i);
        census->count += sizes[batch[i]]++ ? 0 : 1;
    }
}

static inline Census census_take(const Worker *worker, const Position *position, Replies replies) {
    Census census = census_begin(worker);
    const int size = position->count;
    for (int member = 0; member < size; member += BATCH)
        census_add(&census, worker->scratch.sizes, replies, member, min_int(BATCH, size - member));
    return census;
}

static inline int take_size(const Worker *worker, Reply reply, Price *price) {
    const int size = worker->scratch.sizes[reply];
    worker->scratch.sizes[reply] = 0;
    price->largest = max_int(price->largest, size);
    return size;
}

Price price_if_perfect(const Worker *worker, const Position *position, Replies replies) {
    const Objective *objective = &worker->objective;
    const Census census = census_take(worker, position, replies);
    Price price = {.bound = apart_total(objective, position) + weight_of(objective, position),
                   .parts = census.count};
    for (int i = 0; i < census.count; i++) {
        const bool alone = take_size(worker, census.replies[i], &price) == 1;
        const bool won = is_won(objective, census.replies[i]);
        price.bound -= member_weight(objective, position, census.heaviest[i]) *
                       (objective->goal == GOAL_HIT ? 1 + won : alone);
        price.wins |= won;
    }
    return price;
}

Survey survey_of(Worker *worker, const Position *position, int cap, Total budget) {
    const Search *search = worker->search;
    const Objective *objective = &worker->objective;
    const int capacity = capacity_within(objective, position->reach, cap_below(cap));
    uint64_t *prices = worker->scratch.prices;
    /* The estimates of a guess's parts must sum to less than 2^31. */
    const int coarser = max_int(0, 15 - __builtin_clz(position->count));
    prices[0] = 0;
    /* A guess that leaves the position whole only adds a query, so it is priced out too. */
    for (int size = 1; size <= position->count; size++) {
        bool viable = size <= capacity && size < position->count;
        uint64_t bound = viable ? size_bound(objective, position->reach, size) : PRICED_OUT;
        uint64_t estimate = search->estimates[size];
        prices[size] =
            bound << 32 | (viable && estimate < 256 * bound ? 256 * bound : estimate) >> coarser;
    }
    return (Survey){.reach = position->reach,
                    .capacity = min_int(capacity, position->count - 1),
                    .budget = (int)min_total(budget, PRICED_OUT),
                    .byte_size = search->tuning.byte_size,
                    .prices = prices,
                    .win_price = is_won(objective, objective->win) ? prices[1] : 0};
}

/* The k-th heaviest secret of a part pays what the k-th adds to its price; see `weighted_bound`. */
static Price weighted_price(const Worker *worker, const Position *position, const Survey *survey,
                            Replies replies) {
    const Objective *objective = &worker->objective;
    const Total *weights = position->table->weights;
    const uint64_t *prices = survey->prices;
    int *restrict sizes = worker->scratch.sizes;
    const Census census = census_begin(worker);
    int count = 0;
    Total bound = position->weight;
    double estimate = 0;
    for (int member = 0, size = position->count; member < size; member++) {
        const Reply reply = reply_at(replies, member);
        const int before = sizes[reply]++;
        const Total weight = weights[position->rows[member]];
        const int64_t more =
            before < survey->capacity ? (int64_t)(prices[before + 1] - prices[before]) : 0;
        census.replies[count] = reply;
        census.heaviest[count] = (Row)member;
        count += before == 0;
        /* Under identify a part's first two secrets take a query each, not none and two. */
        bound += weight * (before < 2 && objective->goal == GOAL_IDENTIFY ? 1 : more >> 32);
        estimate += (double)weight * (int32_t)more;
    }
    Price price = {.parts = count};
    for (int i = 0; i < count; i++) {
        const bool alone = take_size(worker, census.replies[i], &price) == 1;
        const bool won = is_won(objective, census.replies[i]);
        const Total weight = weights[position->rows[census.heaviest[i]]];
        bound -= weight * (objective->goal == GOAL_HIT ? won : alone);
        estimate -= (double)(weight * won) * (uint32_t)survey->win_price;
        price.wins |= won;
    }
    price.bound = price.largest > survey->capacity ? NO_POLICY : bound;
    /* Where nothing weighs, the guess with the smallest largest part is likeliest to keep a cap. */
    price.estimate =
        position->weight ? nominal_estimate(estimate, position->weight) : (uint32_t)price.largest;
    return price;
}

Price price_of(const Worker *worker, const Position *position, const Survey *survey,
               Replies replies) {
    const Objective *objective = &worker->objective;
    if (objective->weighted)
        return weighted_price(worker, position, survey, replies);
    const Census census = census_take(worker, position, replies);
    Price price = {.parts = census.count,
                   .wins = objective->goal == GOAL_HIT && worker->scratch.sizes[objective->win]};
    uint64_t sum = price.wins ? -survey->win_price : 0;
    for (int i = 0; i < census.count; i++)
        sum += survey->prices[take_size(worker, census.replies[i], &price)];
    price.bound =
        price.largest > survey->capacity ? NO_POLICY : position->count + (Total)(sum >> 32);
    price.estimate = (uint32_t)sum;
    return price;
}
