#include "engine/search/node.h"

#include <stdlib.h>

#include "engine/search/dominance.h"
#include "engine/search/narrow.h"
#include "engine/search/progress.h"
#include "engine/search/sharing/lists.h"

static Fingerprint incumbent_key(const Node *node) {
    return fact_key(node->position.key, ABOUT_INCUMBENT, 0);
}

static void set_incumbent(Node *node, Value value) {
    if (value.total < node->known.total)
        search_fail(node->worker->search, FAULT_CONTRADICTION);
    node->incumbent = value;
    node->budget = value.total + node->keeps_ties;
}

/* Another worker, or an earlier run, may have found a better guess. */
static void hear_of_incumbent(Node *node) {
    Fact news = worker_find(node->worker, incumbent_key(node), node->cap);
    if (news.kind == FACT_AT_MOST && news.total < node->budget)
        set_incumbent(node, exactly(news.total, news.depth));
}

static void tell_of_incumbent(const Node *node) {
    Fact news = fact_of(incumbent_key(node), node->cap, node->incumbent);
    news.kind = FACT_AT_MOST;
    worker_learn(node->worker, news, node->trying_since, true);
}

static void open_guard(Node *node) {
    if (guard_open(&node->guard, node->worker, &node->position, node->cap))
        node->known = at_least(NO_POLICY);
}

void node_open(Node *node, Worker *worker, const Position *position, int cap, Total budget,
               Value known) {
    *node = (Node){.worker = worker,
                   .frame = frame_push(worker),
                   .position = *position,
                   .cap = cap,
                   .budget = budget,
                   .known = known,
                   .probe.done = true};
    open_guard(node);
    node_run_stages(node);
    if (node_is_over(node))
        return;
    worker->nodes++;
    if (is_shared(worker->search, position))
        hear_of_incumbent(node);
}

static void take_list(Node *node, Candidates list) {
    Worker *worker = node->worker;
    node->list = list;
    node->tasks = tasks_begin(worker, list.count, node->position.key,
                              is_shared(worker->search, &node->position));
    node->surcharges = surcharges_create(worker, &node->position, list.count);
    node->listed = true;
    node->sorting = sorting_begin(worker, &node->position);
}

void node_open_for_ties(Node *node, Worker *worker, const Position *position, int cap, Total budget,
                        Candidates list) {
    *node = (Node){.worker = worker,
                   .frame = frame_push(worker),
                   .position = *position,
                   .cap = cap,
                   .budget = budget,
                   .probe.done = true,
                   .keeps_ties = true};
    open_guard(node);
    take_list(node, list);
}

static bool is_priced_out(Node *node, Candidate *guess) {
    if (!node->surcharges)
        return false;
    const Total bound = guess->bound + surcharges_of_guess(node->surcharges, node->worker,
                                                           &node->position, guess->column);
    /* Otherwise it must keep its price, since the loop may come to it again. */
    if (bound >= node->budget)
        guess->bound = min_total(bound, NO_POLICY);
    return bound >= node->budget;
}

/* All join the likeliest guess, because its total cuts the work on the others. Guesses with one
 * estimate often have the same parts under other names, which the cache then answers. So they are
 * left to the worker that has the first of them. */
static Manner manner_for(const Node *node, const Candidate *guess) {
    if (node->tasks.task == 0)
        return TOGETHER;
    return node->left && node->left->estimate == guess->estimate ? IF_LEFT_OVER : IF_FREE;
}

static Candidate *next_listed(Node *node) {
    Tasks *tasks = &node->tasks;
    while (!node_is_over(node) && tasks_next(tasks)) {
        Candidate *next = &node->list.items[tasks->task];
        if (next->done || next->bound >= node->budget || !is_alive(&node->list, next) ||
            is_priced_out(node, next))
            continue;
        if (!tasks->shared)
            return next;
        if (task_claim(tasks, guess_key(&node->position, next->column), manner_for(node, next))) {
            progress_mark(node->worker, tasks->task, tasks->count, HEAVIEST_FIRST);
            hear_of_incumbent(node);
            return next;
        }
        node->left = next;
    }
    return NULL;
}

static void list_guesses(Node *node) {
    Worker *worker = node->worker;
    const Position *position = &node->position;
    uint64_t *alive = node->frame->alive;
    /* The probe may have left a core. */
    if (node->which == ONLY_ALIVE)
        guard_strike(&node->guard, alive);
    else if (guard_sift(&node->guard, alive))
        node->which = ONLY_ALIVE;
    Candidates list;
    node->shared_list = list_join(worker, position, node->cap);
    if (!list_borrow(node->shared_list, worker, node->frame, position, node->budget, &list)) {
        list = candidates_in_scope(worker, node->frame, position, node->scan, node->which,
                                   node->cap, node->budget);
        list_offer(node->shared_list, worker, position, node->budget, list);
    }
    take_list(node, list);
}

static Candidate *next_guess(Node *node) {
    if (node->probe.done && !node->listed)
        list_guesses(node);
    if (node->listed) {
        guard_strike(&node->guard, node->list.alive);
        sort_if_worth_it(&node->sorting, node->worker, &node->position, &node->list,
                         tasks_dealt_with(&node->tasks));
    }
    return node->listed ? next_listed(node) : &node->probe;
}

const Candidate *node_next(Node *node) {
    if (node_is_over(node))
        return NULL;
    if (!node->again)
        node->trying = next_guess(node);
    node->trying_since = node->worker->effort;
    if (node->trying && is_shared(node->worker->search, &node->position))
        obligation_begin(&node->obligation, node->worker, incumbent_key(node), node->cap,
                         node->budget - node->keeps_ties);
    return node->trying;
}

static bool is_worth_dominance(const Node *node) {
    const Tuning *tuning = &node->worker->search->tuning;
    const int passes = 1 + node->position.count / ROW_ALIGNMENT; /* about what it costs */
    return node->worker->effort - node->trying_since > 1LL * passes * tuning->dominance_effort ||
           (node->position.count <= tuning->dominated_size &&
            node->list.count > tuning->short_list);
}

/* Another worker's better guess cuts this one short. Under the new budget it has less to prove. */
static bool must_try_again(Node *node, Value value) {
    const bool cut_short = node->worker->answered == &node->obligation;
    obligation_end(&node->obligation, node->worker, value);
    if (cut_short)
        hear_of_incumbent(node);
    return cut_short && !value_settles(value, node->budget);
}

void node_record(Node *node, Value value) {
    Worker *worker = node->worker;
    node->again = is_shared(worker->search, &node->position) && must_try_again(node, value);
    if (node->again)
        return;
    if (value.exact && value.total < node->budget) {
        set_incumbent(node, value);
        if (is_shared(worker->search, &node->position))
            tell_of_incumbent(node);
    }
    node->trying->bound = max_total(node->trying->bound, value.total);
    node->trying->done = true;
    if (node->listed && value.total >= node->budget && is_worth_dominance(node))
        drop_dominated(worker, &node->list, &node->position, node->trying->column);
    node->tried++;
    node->failed += value.total == NO_POLICY;
    if (value.total == NO_POLICY)
        guard_learn(&node->guard, node->trying->column);
}

/* A guess that was dropped costs at least as much as one that is still alive. */
static Total least_bound(const Candidates *list) {
    Total least = list->others;
    for (const Candidate *item = list->items; item < list->items + list->count; item++)
        if (is_alive(list, item))
            least = min_total(least, item->bound);
    return least;
}

Value node_close(Node *node) {
    if (node->listed) {
        tasks_end(&node->tasks);
        node->known = value_merge(node->known, at_least(least_bound(&node->list)));
    }
    if (node->frame)
        frame_pop(node->worker);
    guard_close(&node->guard);
    free(node->surcharges);
    list_leave(node->shared_list, node->worker);
    sorting_end(&node->sorting, node->worker);
    table_release(node->worker, node->thinned);
    table_release(node->worker, node->table);
    return node->incumbent.exact && node->incumbent.total <= node->known.total ? node->incumbent
                                                                               : node->known;
}

Total search_incumbent(const Search *search, const Position *position, int cap) {
    const Fingerprint key = fact_key(position->key, ABOUT_INCUMBENT, 0);
    const Fact fact = cache_find(search->cache, fingerprint_add(key, search->salt), cap);
    return fact.kind == FACT_AT_MOST ? fact.total : NO_POLICY;
}
