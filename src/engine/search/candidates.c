#include "engine/search/candidates.h"

#include <string.h>

#include "engine/search/order.h"
#include "engine/search/sieve/sieve.h"
#include "engine/search/symmetries.h"

/* A position, and what its guesses must beat. */
typedef struct {
    const Position *position;
    const Position *priced; /* that, or a sample of it */
    Survey survey;
    Total budget;
} Pricing;

static void price_listed(Worker *worker, const Pricing *pricing, Candidates *list) {
    const int listed = list->count;
    list->count = 0;
    for (int at = 0; at < listed && !is_halted(worker); at++) {
        const int column = list->items[at].column;
        const Replies replies = worker_replies(worker, pricing->priced, column);
        candidates_offer(list, pricing->budget, column,
                         price_of(worker, pricing->priced, &pricing->survey, replies));
        worker->effort += pricing->priced->count;
    }
}

static void price_all(Worker *worker, const Pricing *pricing, Candidates *list) {
    const Position *position = pricing->priced;
    if (needs_sieve(worker)) {
        sieve_survey(worker, position, &pricing->survey, pricing->budget, list);
        return;
    }
    Listing listing = {list->items, PRICED_OUT};
    /* A guess costs at least the scan's base less its parts. */
    const int base = scan_base(worker->objective.goal, position->count);
    const int few_parts = (int)max_total(base - pricing->budget, 0);
    Slice slice = {0};
    while (next_slice(worker, position, few_parts, &slice))
        listing = position->table->kernel->survey(&slice, &pricing->survey, listing);
    if (slice.first + slice.width < position->table->width)
        listing.others = min_int(listing.others, base - few_parts);
    list->count = (int)(listing.end - list->items);
    list->others = listing.others < PRICED_OUT ? listing.others : NO_POLICY;
    worker->effort += 8LL * list->count;
}

static void keep_those_alive(Candidates *list) {
    const int count = list->count;
    list->count = 0;
    for (int i = 0; i < count; i++) {
        list->items[list->count] = list->items[i];
        list->count += is_alive(list, &list->items[i]);
    }
}

/* The list has the guesses of that kind, unless it is for ALL_GUESSES. */
static void price_wanted(Worker *worker, const Pricing *pricing, Listed which, Candidates *list) {
    const Search *search = worker->search;
    /* With many replies a kernel needs a budget to turn guesses away, and the depth has none. */
    const bool kernel_pays =
        (has_few_replies(search->game->rules) || !worker->scope.depth_only) &&
        list->count * search->tuning.kernel_gain >= pricing->position->table->columns;
    const bool all = which == ALL_GUESSES || (which == ONLY_ALIVE && kernel_pays);
    (all ? price_all : price_listed)(worker, pricing, list);
    if (all && which == ONLY_ALIVE)
        keep_those_alive(list);
}

/* In a large position, classes come first, in case they leave few guesses to price. */
static void list_for_large(Worker *worker, const Pricing *pricing, Listed which, Group *group,
                           Candidates *list) {
    const Position *position = pricing->position;
    const int guesses = position->table->columns;
    position_symmetries(worker->search, position, group);
    for (; which == ALL_GUESSES && list->count < guesses; list->count++)
        list->items[list->count].column = (Column)list->count;
    list->count = keep_one_of_each_class(worker, position->table, group, list->items, list->count);
    if (which == ONLY_MEMBERS || list->count * worker->search->tuning.kernel_gain < guesses) {
        price_listed(worker, pricing, list);
    } else {
        price_wanted(worker, pricing, which, list);
        list->count =
            keep_one_of_each_class(worker, position->table, group, list->items, list->count);
    }
}

static void list_for_small(Worker *worker, const Pricing *pricing, Listed which, Group *group,
                           Candidates *list) {
    const Position *position = pricing->position;
    const Search *search = worker->search;
    price_wanted(worker, pricing, which, list);
    const bool pays = position->count >= search->tuning.symmetry_size &&
                      list->count >= search->tuning.symmetry_candidates;
    group->count = 0;
    if (pays || is_shared(search, position))
        position_symmetries(worker->search, position, group);
    list->count =
        drop_those_with_lower_images(worker, position->table, group, list->items, list->count);
}

static void list_unpriced(const Position *position, Listed which, Candidates *list) {
    for (int i = 0; which == ONLY_MEMBERS && i < position->count; i++)
        if (member_column(position, i) != NO_COLUMN)
            list->items[list->count++].column = (Column)member_column(position, i);
    for (size_t word = 0; which == ONLY_ALIVE && word < position->table->width / 64; word++)
        for (uint64_t bits = list->alive[word]; bits; bits &= bits - 1)
            list->items[list->count++].column = (Column)(64 * word) + __builtin_ctzll(bits);
}

/* Where only the depth matters, prices do little but order the guesses, and some of the secrets
 * will do for that. A part of theirs that is too large is still too large. */
static Position secrets_to_price(Worker *worker, const Position *position) {
    const Search *search = worker->search;
    const int step = position->count / search->tuning.priced_size;
    if (step < 2 || !asks_only_depth(worker) || has_few_replies(search->game->rules))
        return *position;
    int count = 0;
    for (int member = 0; member < position->count; member += step)
        worker->scratch.pairs[count++] = position->rows[member];
    return position_subset(position, worker->scratch.pairs, count);
}

static void keep_those_that_tell(const Position *position, Candidates *list) {
    const int count = list->count;
    list->count = 0;
    for (int i = 0; i < count; i++) {
        list->items[list->count] = list->items[i];
        list->count += column_tells(position, list->items[i].column);
    }
}

Candidates candidates_list(Worker *worker, Frame *frame, const Position *position, Listed which,
                           int cap, Total budget, Group *group) {
    const Search *search = worker->search;
    const long long start = worker->effort;
    const Position priced = secrets_to_price(worker, position);
    const Pricing pricing = {position, &priced, survey_of(worker, position, cap, budget), budget};
    Candidates list = {.items = frame->candidates, .alive = frame->alive, .others = NO_POLICY};
    list_unpriced(position, which, &list);
    if (position->count >= search->tuning.large_size)
        list_for_large(worker, &pricing, which, group, &list);
    else
        list_for_small(worker, &pricing, which, group, &list);
    if (priced.count < position->count)
        keep_those_that_tell(position, &list);
    if (is_halted(worker))
        list.others = list.count = 0;
    order_candidates(list.items, list.count, search->tuning.short_list, worker->scratch.candidates);
    memset(list.alive, 0, position->table->width / 8);
    for (Candidate *item = list.items; item < list.items + list.count; item++) {
        item->bound *= worker->objective.per_query;
        keep_alive(&list, item->column);
    }
    worker_end_job(worker, start);
    return list;
}

void candidates_move(Candidates *list, const ReplyTable *from, const ReplyTable *to) {
    /* Dead ones wait with their columns negated while the bits are renewed. */
    for (Candidate *item = list->items; item < list->items + list->count; item++) {
        const int column = table_column_of(to, from->guess_of[item->column]);
        item->column = is_alive(list, item) ? column : ~column;
    }
    memset(list->alive, 0, to->width / 8);
    for (Candidate *item = list->items; item < list->items + list->count; item++) {
        if (item->column >= 0)
            keep_alive(list, item->column);
        item->column = item->column < 0 ? ~item->column : item->column;
    }
}
