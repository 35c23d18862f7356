#include "engine/search/order.h"

static void sort_by_insertion(Candidate *items, int count) {
    for (int i = 1; i < count; i++) {
        Candidate moving = items[i];
        int at = i;
        for (; at > 0 && items[at - 1].estimate > moving.estimate; at--)
            items[at] = items[at - 1];
        items[at] = moving;
    }
}

static void sort_by_byte(const Candidate *from, Candidate *to, int count, uint32_t least,
                         int shift) {
    int starts[257] = {0};
    for (int i = 0; i < count; i++)
        starts[((from[i].estimate - least) >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (int i = 0; i < count; i++)
        to[starts[(from[i].estimate - least) >> shift & 255]++] = from[i];
}

/* By the top sixteen bits in which the estimates differ. */
void order_candidates(Candidate *items, int count, int short_list, Candidate *spare) {
    if (count < short_list) {
        sort_by_insertion(items, count);
        return;
    }
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (int i = 0; i < count; i++) {
        least = items[i].estimate < least ? items[i].estimate : least;
        most = items[i].estimate > most ? items[i].estimate : most;
    }
    int shift = max_int(0, 16 - __builtin_clz((most - least) | 1));
    sort_by_byte(items, spare, count, least, shift);
    sort_by_byte(spare, items, count, least, shift + 8);
}
