/* Finds short lists: greedily, and then by a tabu search. */
#include <stdlib.h>
#include <string.h>

#include "engine/policy/fixed/list.h"
#include "engine/policy/fixed/pairs.h"
#include "engine/system/system.h"

/* The guess that leaves the fewest pairs. Chance breaks ties. */
static int best_column(const Pairs *pairs, uint64_t chance) {
    const int columns = pairs->position->table->columns;
    uint16_t least = UINT16_MAX;
    for (int column = 0; column < columns; column++)
        least = pairs->left[column] < least ? pairs->left[column] : least;
    int column = (int)(chance % columns);
    while (pairs->left[column] != least)
        column = column + 1 < columns ? column + 1 : 0;
    return column;
}

hb_status list_complete(const ListSearch *search, FixedList *list) {
    Pairs pairs;
    hb_status status = pairs_open(&pairs, search->position) ? HB_OK : HB_ERROR;
    for (int place = 0; place < list->count && !status; place++) {
        pairs_add_guess(&pairs, place, list->columns[place]);
        status = stop_is_due(&search->stop) ? HB_TIMEOUT : HB_OK;
    }
    while (!status && (pairs_find(&pairs), pairs.count)) {
        if (stop_is_due(&search->stop) || !pairs_try_all(&pairs, &search->stop)) {
            status = HB_TIMEOUT;
            break;
        }
        list->columns[list->count] = best_column(&pairs, 0);
        pairs_add_guess(&pairs, list->count, list->columns[list->count]);
        list->count++;
    }
    pairs_clear(&pairs);
    return status;
}

/* Walks that start from one list, each with chances of its own. The first of them to succeed
 * counts, whichever is quickest. */
enum { WALKS = 4, TABU = 16 };

typedef struct {
    const ListSearch *search;
    const FixedList *list;
    int seed;
    Column *columns; /* a list for each walk */
    atomic_int first_found;
    atomic_int status;
} Walks;

/* Replaces one guess after another by the best for the pairs that the others leave. The guesses
 * last taken out may not come back, so the walk cannot rest. */
static bool walk(Walks *walks, int number, Pairs *pairs, Column *columns) {
    const ListSearch *search = walks->search;
    const int count = walks->list->count - 1;
    const int forced = walks->list->forced;
    uint64_t chance = (uint64_t)walks->seed * WALKS + number + 1;
    Column tabu[TABU];
    for (int place = 0; place < count; place++)
        pairs_add_guess(pairs, place, columns[place]);
    pairs_find(pairs);
    for (int move = 0; pairs->count; move++) {
        if (count == forced || pairs->effort > search->effort / WALKS ||
            atomic_load(&walks->first_found) < number || stop_is_due(&search->stop))
            return false;
        chance = scramble(chance);
        const int place = forced + (int)((chance >> 32) % (count - forced));
        pairs_drop_guess(pairs, place, tabu[move % TABU] = columns[place]);
        pairs_find(pairs);
        if (!pairs_try_all(pairs, &search->stop))
            return false;
        for (int i = 0; i < min_int(min_int(move + 1, TABU), pairs->position->table->columns / 4);
             i++)
            pairs->left[tabu[(move - i) % TABU]] = UINT16_MAX;
        columns[place] = best_column(pairs, (uint32_t)chance);
        pairs_add_guess(pairs, place, columns[place]);
        if (!pairs->left[columns[place]])
            pairs_find(pairs);
    }
    return true;
}

static void take_walk(void *context, int number, int thread) {
    (void)thread;
    Walks *walks = context;
    const int count = walks->list->count;
    Column *columns = walks->columns + (size_t)number * count;
    memcpy(columns, walks->list->columns, count * sizeof *columns);
    Pairs pairs;
    if (!pairs_open(&pairs, walks->search->position))
        walks->status = HB_ERROR;
    else if (walk(walks, number, &pairs, columns))
        for (int first = WALKS;
             number < first && !atomic_compare_exchange_weak(&walks->first_found, &first, number);)
            continue;
    pairs_clear(&pairs);
}

hb_status list_shorten_by_trial(const ListSearch *search, int seed, FixedList *list) {
    Walks walks = {search, list, seed, malloc(sizeof(Column) * WALKS * list->count),
                   .first_found = WALKS};
    if (!walks.columns)
        return HB_ERROR;
    threads_for(search->threads, WALKS, take_walk, &walks);
    if (walks.first_found < WALKS) {
        memcpy(list->columns, walks.columns + (size_t)walks.first_found * list->count,
               list->count * sizeof(Column));
        list->count--;
    }
    free(walks.columns);
    return walks.status                 ? walks.status
           : walks.first_found < WALKS  ? HB_OK
           : stop_is_due(&search->stop) ? HB_TIMEOUT
                                        : HB_NO;
}
