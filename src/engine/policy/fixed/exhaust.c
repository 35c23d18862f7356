/* Tries every list of one length. The order of a list does not matter, and neither does a renaming
 * that keeps the secrets. So its guesses can be taken in the order of their classes, with the first
 * as the lowest of its class.
 *
 * Sums that are equal by chance could hide a list, by a chance of 2^-64 for a pair of secrets. */
#include <stdlib.h>
#include <string.h>

#include "engine/policy/fixed/list.h"
#include "engine/policy/fixed/pairs.h"

typedef struct {
    const ListSearch *search;
    const Classes *classes;
    Pairs pairs;
    Column *columns;
    int length;
} Exhausting;

/* Each guess splits a set into no more parts than there are replies. */
static bool can_be_told_apart(const Pairs *pairs, int guesses) {
    const int replies = reply_win(position_game(pairs->position)->rules) + 1;
    long long parts = 1;
    while (guesses-- > 0 && parts < pairs->largest)
        parts *= replies;
    return parts >= pairs->largest;
}

/* A sample of the pairs may let through a guess that fails on others. */
static hb_status try_last(Exhausting *exhausting, int place) {
    Pairs *pairs = &exhausting->pairs;
    if (!pairs_try_all(pairs, &exhausting->search->stop))
        return HB_TIMEOUT;
    for (int column = 0; column < pairs->position->table->columns; column++) {
        if (pairs->left[column])
            continue;
        pairs_add_guess(pairs, place, exhausting->columns[place] = column);
        pairs_find(pairs);
        pairs_drop_guess(pairs, place, column);
        if (!pairs->count)
            return HB_OK;
        if (stop_is_due(&exhausting->search->stop))
            return HB_TIMEOUT;
    }
    return HB_NO;
}

/* The guesses from `place` on come from the classes' members from `next` on. */
static hb_status try_rest(Exhausting *exhausting, int place, int next) {
    const Classes *classes = exhausting->classes;
    Pairs *pairs = &exhausting->pairs;
    pairs_find(pairs);
    if (!pairs->count) {
        exhausting->length = place;
        return HB_OK;
    }
    if (!can_be_told_apart(pairs, exhausting->length - place))
        return HB_NO;
    if (pairs->effort > exhausting->search->effort || stop_is_due(&exhausting->search->stop))
        return HB_TIMEOUT;
    if (place == exhausting->length - 1)
        return try_last(exhausting, place);
    hb_status status = HB_NO;
    for (int i = next; i < (place ? classes->member_count : classes->count) && status == HB_NO;
         i++) {
        const int member = place ? i : classes->items[i].first;
        const int column = table_column_of(pairs->position->table, classes->members[member]);
        pairs_add_guess(pairs, place, exhausting->columns[place] = column);
        status = try_rest(exhausting, place + 1, member + 1);
        pairs_drop_guess(pairs, place, column);
    }
    return status;
}

hb_status list_shorten_in_full(const ListSearch *search, const Classes *classes, FixedList *list) {
    Exhausting exhausting = {search, classes, .columns = malloc(list->count * sizeof(Column)),
                             .length = list->count - 1};
    const bool ready = pairs_open(&exhausting.pairs, search->position) && exhausting.columns;
    const hb_status status = ready ? try_rest(&exhausting, 0, 0) : HB_ERROR;
    if (!status) {
        memcpy(list->columns, exhausting.columns, exhausting.length * sizeof(Column));
        list->count = exhausting.length;
    }
    pairs_clear(&exhausting.pairs);
    free(exhausting.columns);
    return status;
}
