#include "engine/search/part_bounds.h"

#include <string.h>

#include "engine/search/depth/capacity.h"
#include "engine/search/depth/families.h"
#include "engine/search/depth/shrink.h"
#include "engine/search/late.h"
#include "engine/search/static_bounds.h"

static void bound_by_sizes(Tally *tally, const Position *parts, int count) {
    const Search *search = tally->worker->search;
    const Objective *objective = &tally->worker->objective;
    const int capacity = capacity_within(objective, tally->position->reach, tally->cap);
    for (const Position *part = parts; part < parts + count; part++) {
        if (is_won(objective, part->history.last.reply)) {
            tally_add(tally, tally->cap < objective->spare ? weight_of(objective, part) : 0);
            continue;
        }
        const Value value = objective->spare ? late_by_size(objective, part, tally->cap)
                                             : bound_by_size(objective, part, capacity);
        tally_add(tally, value.total);
        if (value.exact) {
            tally->depth = max_int(tally->depth, value.depth);
            continue;
        }
        if (part->count > search->tuning.tiny_size)
            cache_prefetch(search->cache, key_in_scope(tally->worker, part->key));
        int at = tally->count++;
        for (; at > 0 && tally->parts[at - 1].position->count > part->count; at--)
            tally->parts[at] = tally->parts[at - 1];
        tally->parts[at] = (Part){.position = part, .value = value, .by_size = value.total};
    }
    tally->inexact = tally->count;
}

static void add_surcharges(Tally *tally) {
    for (Part *part = tally->parts; part < tally->parts + tally->count; part++) {
        const Total amount =
            surcharge_of(tally->hindsight.surcharges, part->position->history.last.reply);
        tally_raise(tally, part, at_least(part->by_size + amount));
    }
}

/* The first part with more secrets than this, or the end of them. */
static Part *first_above(const Tally *tally, int size) {
    Part *part = tally->parts;
    while (part < tally->parts + tally->count && part->position->count <= size)
        part++;
    return part;
}

static void guess_members(Tally *tally, Part *end) {
    for (Part *part = tally->parts; part < end && tally_is_open(tally); part++)
        tally_raise(tally, part, bound_by_members(tally->worker, part->position, tally->cap));
}

void recall_part(Tally *tally, Part *part) {
    Fact fact = worker_find(tally->worker, part->position->key, tally->cap);
    part->scanned |= fact.kind != FACT_NONE;
    tally_raise(tally, part, fact_value(fact));
}

static void recall_parts(Tally *tally, Part *first, Part *end) {
    for (Part *part = end; part-- > first && tally_is_open(tally);)
        if (!part->value.exact)
            recall_part(tally, part);
}

static Scanning *scanning_of(const Tally *tally, const Part *part) {
    return &tally->worker->scratch.part_scans[part - tally->parts];
}

static void scan_part(Tally *tally, Part *part) {
    if (!part->value.exact && !part->scanned)
        tally_raise(
            tally, part,
            bound_by_guesses(tally->worker, part->position, tally->cap, scanning_of(tally, part)));
    part->scanned = true;
}

/* A larger part has more to give, but its scan takes longer. So the largest of the cheap parts come
 * first, and then the expensive ones from the smallest up. */
static void scan_parts(Tally *tally) {
    const Search *search = tally->worker->search;
    const Tuning *tuning = &search->tuning;
    const bool few = has_few_replies(search->game->rules);
    Part *const expensive =
        first_above(tally, few ? tuning->cheap_size : tuning->cheap_size_of_many);
    Part *const end = few ? first_above(tally, tuning->scanned_size) : tally->parts + tally->count;
    for (Part *part = expensive; part-- > tally->parts && tally_is_open(tally);)
        scan_part(tally, part);
    for (Part *part = expensive; part < end && tally_is_open(tally); part++)
        scan_part(tally, part);
}

static void glance_at_parts(Tally *tally, int few_parts) {
    Part *const end = tally->parts + tally->count;
    for (Part *part = first_above(tally, few_parts); part < end && tally_is_open(tally); part++) {
        if (part->value.exact || part->scanned)
            continue;
        Scanning *scanning = scanning_of(tally, part);
        tally_raise(tally, part,
                    bound_by_best_guesses(tally->worker, part->position, tally->cap,
                                          part->value.total, few_parts, scanning));
        if (scanning->whole)
            scan_part(tally, part);
    }
}

/* Few guesses make nearly the most parts. So where they come first in the table, a glance at them
 * for every part gives more for its cost than a whole scan for one. */
static void glance(Tally *tally) {
    enum { WIDER = 4 };
    const Search *search = tally->worker->search;
    const ReplyTable *table = tally->position->table;
    if (!table->by_parts || tally->worker->objective.spare)
        return;
    int columns = search->tuning.first_glance;
    do {
        const int few_parts = parts_past(table, columns);
        if (few_parts > 1)
            glance_at_parts(tally, few_parts);
        columns *= WIDER;
    } while (columns <= table->columns / WIDER && tally_is_open(tally));
}

static void try_to_refute(Tally *tally) {
    Worker *worker = tally->worker;
    for (Part *part = tally->parts + tally->count; part-- > tally->parts && tally_is_open(tally);)
        if (!part->value.exact && (overflows_anagrams(worker, part->position, tally->cap) ||
                                   has_hard_family(worker, part->position, tally->cap)))
            tally_raise(tally, part, at_least(NO_POLICY));
}

static void count_by_families(Tally *tally, Part *first) {
    Worker *worker = tally->worker;
    for (Part *part = first_above(tally, worker->search->tuning.peeled_size);
         part-- > first && tally_is_open(tally);)
        if (!part->value.exact)
            tally_raise(tally, part, bound_by_families(worker, part->position, tally->cap));
}

/* With many replies, ruling out a small part's depth is quicker than ruling out the guess's total.
 * It also leaves a core, which rules out other guesses. */
static void ask_depths(Tally *tally) {
    Worker *worker = tally->worker;
    const Part *end = first_above(tally, worker->search->tuning.shrunk_size);
    for (Part *part = tally->parts; part < end && tally_is_open(tally) && !must_stop(worker);
         part++) {
        const long long start = worker->effort;
        if (part->value.exact || !breaks_cap(worker, part->position, tally->cap))
            continue;
        tally_raise(tally, part, at_least(NO_POLICY));
        worker_learn(worker, fact_of(part->position->key, tally->cap, part->value), start, false);
    }
}

void bound_parts(Tally *tally) {
    Worker *worker = tally->worker;
    const Search *search = worker->search;
    const Frame *frame = tally->frame;
    worker->effort += 4LL * tally->position->count;
    bound_by_sizes(tally, frame->positions,
                   position_split(tally->position, tally->column, worker->scratch.placings,
                                  frame->rows, frame->positions));
    if (tally->hindsight.surcharges)
        add_surcharges(tally);
    if (!tally_is_open(tally))
        return;
    /* Under identify the members can settle a part, but never raise its bound. */
    const bool members_raise = worker->objective.goal == GOAL_HIT;
    Part *const tiny_end = first_above(tally, members_raise ? search->tuning.tiny_size_under_hit
                                                            : search->tuning.tiny_size);
    Part *const end = tally->parts + tally->count;
    if (members_raise)
        guess_members(tally, tiny_end);
    recall_parts(tally, tiny_end, end);
    /* There one part refutes the guess by itself, and scans of the others would add nothing. */
    if (asks_only_depth(worker))
        try_to_refute(tally);
    if (!tally_is_open(tally) || asks_only_depth(worker))
        return;
    if (families_bound_totals(worker))
        count_by_families(tally, tiny_end);
    memset(worker->scratch.part_scans, 0, tally->count * sizeof(Scanning));
    glance(tally);
    if (!members_raise)
        guess_members(tally, tiny_end);
    recall_parts(tally, tally->parts, tiny_end);
    scan_parts(tally);
    if (tally->hindsight.cap_is_tight && !worker->scope.depth_only && !worker->scope.width &&
        !has_few_replies(search->game->rules))
        ask_depths(tally);
}
