#include "search/candidates.h"

#include <string.h>

#include "search/images.h"
#include "search/members.h"
#include "search/order.h"

enum {
    /* From this size on, pricing the guesses costs more than sorting them all into classes. */
    LARGE = 128,
    /* A kernel prices about this many guesses in the time that plain code prices one. */
    KERNEL_GAIN = 24,
    /* Below either of these, finding a position's symmetries costs more than it saves. */
    SYMMETRY_SIZE = 8,
    SYMMETRY_CANDIDATES = 20,
};

static Survey survey_of(Worker *worker, const Position *position, int cap, int budget) {
    const Goal goal = worker->search->game->goal;
    const int capacity = floor_capacity(goal, position->reach, cap_below(cap));
    uint64_t *prices = worker->scratch.prices;
    prices[0] = 0;
    /* A guess that leaves the position whole only adds a query, so it is priced out too. */
    for (int size = 1; size <= position->count; size++) {
        bool viable = size <= capacity && size < position->count;
        uint64_t floor = viable ? floor_total(goal, position->reach, size) : NO_POLICY;
        uint64_t estimate = worker->search->estimates[size];
        prices[size] = floor << 32 | (viable && estimate < 256 * floor ? 256 * floor : estimate);
    }
    return (Survey){position->reach, capacity, budget, prices, goal == GOAL_HIT ? prices[1] : 0};
}

static void price_listed(Worker *worker, const Position *position, const Survey *survey,
                         Candidates *list) {
    const ReplyTable *table = &worker->search->table;
    const int win = reply_win(worker->search->game->rules);
    int kept = 0;
    for (int at = 0; at < list->count && !search_is_halted(worker->search); at++) {
        const uint16_t column = list->items[at].column;
        int sizes[FEW_REPLIES] = {0};
        for (int i = 0; i < position->count; i++)
            sizes[table_reply(table, position->rows[i], column)]++;
        uint64_t price = -(sizes[win] * survey->win_price);
        for (int reply = 0; reply <= win; reply++)
            price += survey->prices[sizes[reply]];
        const int floor = position->count + (int)(price >> 32);
        if (floor < survey->budget)
            list->items[kept++] = (Candidate){floor, (uint32_t)price, column, false};
        else
            list->others = min_int(list->others, floor);
    }
    worker->effort += (long long)list->count * position->count;
    list->count = kept;
}

static void price_all(Worker *worker, const Position *position, const Survey *survey,
                      Candidates *list) {
    Slice slice = worker_slice(worker, position->rows, position->count);
    list->count = worker->search->kernel->survey(&slice, survey, list->items, &list->others);
    worker->effort += 8LL * list->count;
}

/* In a large position, classes come first, in case they leave few guesses to price. */
static void list_for_large(Worker *worker, const Position *position, const Survey *survey,
                           bool only_members, Group *group, Candidates *list) {
    const int guesses = worker->search->game->guess_count;
    position_symmetries(worker, position, group);
    for (; !only_members && list->count < guesses; list->count++)
        list->items[list->count].column = (uint16_t)list->count;
    list->count = keep_one_of_each_class(worker, group, list->items, list->count);
    if (only_members || list->count * KERNEL_GAIN < guesses) {
        price_listed(worker, position, survey, list);
    } else {
        price_all(worker, position, survey, list);
        list->count = keep_one_of_each_class(worker, group, list->items, list->count);
    }
}

static void list_for_small(Worker *worker, const Position *position, const Survey *survey,
                           bool only_members, Group *group, Candidates *list) {
    const Search *search = worker->search;
    (only_members ? price_listed : price_all)(worker, position, survey, list);
    /* Where the guesses are a list, each symmetry takes a pass over them to find. */
    const bool pays = search->freely_renamed && position->count >= SYMMETRY_SIZE &&
                      list->count >= SYMMETRY_CANDIDATES;
    group->count = 0;
    if (pays || is_shared(search, position))
        position_symmetries(worker, position, group);
    list->count = drop_those_with_lower_images(worker, group, list->items, list->count);
}

Candidates candidates_list(Worker *worker, Frame *frame, const Position *position, Pool pool,
                           int cap, int budget, Group *group) {
    const Search *search = worker->search;
    const long long start = worker->effort;
    const Survey survey = survey_of(worker, position, cap, budget);
    const bool only_members = pool == ONLY_MEMBERS || search->game->only_possible;
    Candidates list = {.items = frame->candidates, .alive = frame->alive, .others = NO_POLICY};
    if (only_members)
        list.count = members_list(&search->table, position, list.items);
    if (position->count >= LARGE)
        list_for_large(worker, position, &survey, only_members, group, &list);
    else
        list_for_small(worker, position, &survey, only_members, group, &list);
    if (search_is_halted(search))
        list.count = list.others = 0;
    order_candidates(list.items, list.count, worker->scratch.candidates);
    memset(list.alive, 0, search->table.width / 8);
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        list.alive[item->column / 64] |= UINT64_C(1) << item->column % 64;
    worker_end_job(worker, start);
    return list;
}

/* If a guess keeps together all that this one does, whatever is played after it can be played
 * after this one at no more cost. That fails if it can win and this one cannot win on the same
 * secret, or if the finer parts allow fewer guesses. */
void candidates_strike(Worker *worker, Candidates *list, const Position *position, int column) {
    const Search *search = worker->search;
    if (search->game->only_possible)
        return;
    uint16_t *pairs = worker->scratch.pairs;
    int count = 0;
    int last[FEW_REPLIES];
    memset(last, -1, sizeof last);
    for (int i = 0; i < position->count; i++) {
        int *earlier = &last[table_reply(&search->table, position->rows[i], column)];
        pairs[count] = (uint16_t)*earlier;
        pairs[count + 1] = position->rows[i];
        count += *earlier >= 0 ? 2 : 0;
        *earlier = position->rows[i];
    }
    Slice slice = worker_slice(worker, pairs, min_int(count, 4));
    slice.count = count;
    search->kernel->strike(&slice, list->alive);
    list->alive[column / 64] |= UINT64_C(1) << column % 64;
    for (int i = 0; search->game->goal == GOAL_HIT && i < position->count; i++) {
        int member = search->table.own_column[position->rows[i]];
        list->alive[member / 64] |= UINT64_C(1) << member % 64;
    }
}
