#include "engine/advice/near_miss.h"

#include <stdlib.h>

/* People swap hits and blows, miscount by one or misread one mark far more often than they do
 * anything else. */
static bool is_small_slip(Reply meant, Reply typed, Rules rules) {
    if (rules.replies == REPLIES_HITS)
        return abs(meant - typed) == 1;
    if (rules.replies == REPLIES_PLACES) {
        int misread = 0;
        for (int place = 0; place < rules.length; place++)
            misread +=
                reply_mark(meant, place, rules.length) != reply_mark(typed, place, rules.length);
        return misread == 1;
    }
    int hits = reply_hits(meant) - reply_hits(typed);
    int blows = reply_blows(meant) - reply_blows(typed);
    bool swapped = reply_make(reply_blows(meant), reply_hits(meant)) == typed;
    return swapped || (abs(hits) <= 1 && abs(blows) <= 1 && abs(hits + blows) <= 1);
}

/* How many replies the secret does not fit, counting up to two. `miss` gets the last of them. */
static int count_misses(const Step *steps, int count, Code secret, Rules rules, NearMiss *miss) {
    int misses = 0;
    for (int i = 0; i < count && misses < 2; i++) {
        Reply reply = score(steps[i].guess, secret, rules);
        if (reply == steps[i].reply)
            continue;
        misses++;
        *miss = (NearMiss){secret, i, reply, is_small_slip(reply, steps[i].reply, rules)};
    }
    return misses;
}

static int compare_misses(const void *left, const void *right) {
    const NearMiss *a = left;
    const NearMiss *b = right;
    if (a->step != b->step)
        return a->step - b->step;
    if (a->reply != b->reply)
        return a->small_slip != b->small_slip ? b->small_slip - a->small_slip : a->reply - b->reply;
    return code_compare(&a->secret, &b->secret);
}

int near_misses_find(const Game *game, const Step *steps, int step_count, NearMiss *misses) {
    int count = 0;
    for (int i = 0; i < game->secret_count; i++)
        count +=
            count_misses(steps, step_count, game->secrets[i], game->rules, &misses[count]) == 1;
    qsort(misses, count, sizeof *misses, compare_misses);
    return count;
}

int near_misses_alike(const NearMiss *misses, int count) {
    int size = 0;
    while (size < count && misses[size].step == misses->step && misses[size].reply == misses->reply)
        size++;
    return size;
}
