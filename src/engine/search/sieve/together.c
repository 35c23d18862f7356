/* The workers that survey one position at the same time each take some pieces of its columns. */
#include <stdlib.h>
#include <string.h>

#include "engine/search/sharing/commons.h"
#include "engine/search/sieve/sieve.h"
#include "engine/system/array.h"
#include "engine/system/system.h"

typedef struct {
    atomic_int taken, finished; /* pieces */
    Candidates pieces[];        /* their items follow */
} Pieces;

/* The first piece may also list the position's members. NULL if out of memory. */
static Pieces *pieces_create(const Position *position, int count, size_t columns) {
    Pieces *all = malloc(sizeof *all + count * sizeof(Candidates) +
                         (position->count + count * columns) * sizeof(Candidate));
    if (!all)
        return NULL;
    *all = (Pieces){0};
    Candidate *items = (Candidate *)(all->pieces + count);
    for (int i = 0; i < count; i++)
        all->pieces[i].items = items + (i ? position->count : 0) + i * columns;
    return all;
}

/* They must agree on the columns, and on all that prices depend on. */
static Fingerprint key_of(const Worker *worker, const Position *position, const Survey *survey,
                          Total budget) {
    const Reach reach = survey->reach;
    const uint64_t terms[] = {(uintptr_t)position->table,
                              budget,
                              survey->capacity,
                              reach.branches,
                              reach.saving,
                              reach.peel,
                              reach.in_two};
    uint64_t name = 0;
    for (int i = 0; i < COUNT_OF(terms); i++)
        name = scramble(name + terms[i]);
    return fingerprint_add(key_in_scope(worker, position->key), fingerprint_of_number(name));
}

/* The list is the one that a worker alone would make. */
static void gather(const Pieces *all, int count, Candidates *list) {
    while (atomic_load(&all->finished) < count)
        thread_yield();
    list->count = 0;
    list->others = NO_POLICY;
    for (const Candidates *piece = all->pieces; piece < all->pieces + count; piece++) {
        memcpy(list->items + list->count, piece->items, piece->count * sizeof(Candidate));
        list->count += piece->count;
        list->others = min_total(list->others, piece->others);
    }
}

void sieve_survey(Worker *worker, const Position *position, const Survey *survey, Total budget,
                  Candidates *list) {
    const size_t columns = (size_t)worker->search->tuning.piece_vectors * ROW_ALIGNMENT;
    const int count = (int)((position->table->width - 1) / columns + 1);
    Common *common = is_shared(worker->search, position) && count > 1
                         ? common_join(worker, key_of(worker, position, survey, budget))
                         : NULL;
    Pieces *all = common ? common_thing(common) : NULL;
    if (common && !all) {
        Pieces *own = pieces_create(position, count, columns);
        if ((all = common_offer(common, own)) != own)
            free(own);
    }
    if (all) {
        for (int at; (at = atomic_fetch_add(&all->taken, 1)) < count; all->finished++)
            sieve_survey_within(worker, position, survey, budget,
                                (Columns){at * columns, (at + 1) * columns}, &all->pieces[at]);
        gather(all, count, list);
    } else {
        sieve_survey_within(worker, position, survey, budget, ALL_COLUMNS, list);
    }
    free(common_leave(worker, common));
}
