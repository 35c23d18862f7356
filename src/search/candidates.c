#include "search/candidates.h"

#include <string.h>

#include "search/members.h"
#include "search/order.h"
#include "search/symmetries.h"

static Survey survey_of(Worker *worker, const Position *position, int cap, Total budget) {
    const Search *search = worker->search;
    const Objective *objective = &search->objective;
    const int capacity = capacity_within(objective, position->reach, cap_below(cap));
    uint64_t *prices = worker->scratch.prices;
    prices[0] = 0;
    /* A guess that leaves the position whole only adds a query, so it is priced out too. */
    for (int size = 1; size <= position->count; size++) {
        bool viable = size <= capacity && size < position->count;
        uint64_t bound = viable ? size_bound(objective, position->reach, size) : PRICED_OUT;
        uint64_t estimate = search->estimates[size];
        prices[size] = bound << 32 | (viable && estimate < 256 * bound ? 256 * bound : estimate);
    }
    return (Survey){.reach = position->reach,
                    .capacity = capacity,
                    .budget = (int)min_total(budget, PRICED_OUT),
                    .byte_size = search->tuning.byte_size,
                    .prices = prices,
                    .win_price = is_won(objective, objective->win) ? prices[1] : 0};
}

static void take_listing(Candidates *list, Listing listing) {
    list->count = (int)(listing.end - list->items);
    list->others = listing.others < PRICED_OUT ? listing.others : NO_POLICY;
}

static void price_listed(Worker *worker, const Position *position, const Survey *survey,
                         Candidates *list) {
    const ReplyTable *table = &worker->search->table;
    Listing listing = {list->items, PRICED_OUT};
    for (int at = 0; at < list->count && !search_is_halted(worker->search); at++) {
        const uint16_t column = list->items[at].column;
        int sizes[FEW_REPLIES] = {0};
        for (int i = 0; i < position->count; i++)
            sizes[table_reply(table, position->rows[i], column)]++;
        uint64_t price = -(sizes[worker->search->objective.win] * survey->win_price);
        for (int reply = 0; reply < table->reply_count; reply++)
            price += survey->prices[sizes[reply]];
        listing_offer(&listing, survey, position->count, column, price);
    }
    worker->effort += (long long)list->count * position->count;
    take_listing(list, listing);
}

static void price_all(Worker *worker, const Position *position, const Survey *survey,
                      Candidates *list) {
    Slice slice = worker_slice(worker, position->rows, position->count);
    take_listing(list, worker->search->kernel->survey(&slice, survey, list->items));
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
    if (only_members || list->count * worker->search->tuning.kernel_gain < guesses) {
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
    const bool pays = search->freely_renamed && position->count >= search->tuning.symmetry_size &&
                      list->count >= search->tuning.symmetry_candidates;
    group->count = 0;
    if (pays || is_shared(search, position))
        position_symmetries(worker, position, group);
    list->count = drop_those_with_lower_images(worker, group, list->items, list->count);
}

Candidates candidates_list(Worker *worker, Frame *frame, const Position *position, Pool pool,
                           int cap, Total budget, Group *group) {
    const Search *search = worker->search;
    const long long start = worker->effort;
    const Survey survey = survey_of(worker, position, cap, budget);
    const bool only_members = pool == ONLY_MEMBERS || search->game->only_possible;
    Candidates list = {.items = frame->candidates, .alive = frame->alive, .others = NO_POLICY};
    if (only_members)
        list.count = members_list(&search->table, position, list.items);
    if (position->count >= search->tuning.large_size)
        list_for_large(worker, position, &survey, only_members, group, &list);
    else
        list_for_small(worker, position, &survey, only_members, group, &list);
    if (search_is_halted(search))
        list.others = list.count = 0;
    order_candidates(list.items, list.count, search->tuning.short_list, worker->scratch.candidates);
    memset(list.alive, 0, search->table.width / 8);
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        keep_alive(&list, item->column);
    worker_end_job(worker, start);
    return list;
}
