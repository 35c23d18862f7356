#include "engine/search/depth/families.h"

#include <stdlib.h>
#include <string.h>

#include "engine/search/depth/shrink.h"

enum { FAMILIES_TRIED = 4 };

typedef struct {
    int member; /* any one */
    int place;  /* in which they differ */
    int size;
} Family;

static Code without_place(const Position *position, int member, int place) {
    return position_code(position, member) | code_with(UINT8_MAX, place);
}

static size_t slots_for(const Position *position) {
    return (size_t)4 << (31 - __builtin_clz(position->count));
}

/* Fills a hash table with the families that differ in this place. */
static void count_families(const Position *position, int place, Family *slots, size_t mask) {
    memset(slots, 0, (mask + 1) * sizeof *slots);
    for (int member = 0; member < position->count; member++) {
        const Code shared = without_place(position, member, place);
        size_t at = scramble((uint64_t)(shared >> 64) + GOLDEN_GAMMA * (uint64_t)shared) & mask;
        while (slots[at].size && without_place(position, slots[at].member, place) != shared)
            at = (at + 1) & mask;
        slots[at] = (Family){member, place, slots[at].size + 1};
    }
}

/* `largest` starts zeroed, and stays so if out of memory. */
static void find_largest(const Position *position, Family largest[FAMILIES_TRIED]) {
    const size_t count = slots_for(position);
    Family *slots = malloc(count * sizeof *slots);
    for (int place = 0; slots && place < position_game(position)->rules.length; place++) {
        count_families(position, place, slots, count - 1);
        for (const Family *family = slots; family < slots + count; family++) {
            int at = FAMILIES_TRIED - 1;
            if (family->size <= largest[at].size)
                continue;
            for (; at > 0 && largest[at - 1].size < family->size; at--)
                largest[at] = largest[at - 1];
            largest[at] = *family;
        }
    }
    free(slots);
}

static Position family_of(const Position *position, Family family, Row *rows) {
    const Code shared = without_place(position, family.member, family.place);
    for (int member = 0, size = 0; member < position->count; member++)
        if (without_place(position, member, family.place) == shared)
            rows[size++] = position->rows[member];
    return position_subset(position, rows, family.size);
}

int find_hard_family(Worker *worker, const Position *position, int cap, Row rows[MAX_SYMBOLS]) {
    Family largest[FAMILIES_TRIED] = {0};
    find_largest(position, largest);
    worker->effort += 8LL * position->count * position_game(position)->rules.length;
    for (const Family *family = largest; family < largest + FAMILIES_TRIED; family++) {
        if (family->size <= cap || family->size == position->count)
            continue;
        const Position subset = family_of(position, *family, rows);
        if (breaks_cap(worker, &subset, cap))
            return family->size;
    }
    return 0;
}

bool has_hard_family(Worker *worker, const Position *position, int cap) {
    const Search *search = worker->search;
    /* In hard mode the small parts fail by themselves, and are searched first. */
    if (!asks_only_depth(worker) || search->game->restriction != UNRESTRICTED || cap == UNCAPPED ||
        guesses_to_choose(&worker->objective, cap) < search->tuning.deep_guesses)
        return false;
    Row rows[MAX_SYMBOLS];
    const int size = find_hard_family(worker, position, cap, rows);
    if (size)
        cores_add(worker, position, rows, size, cap);
    return size;
}

/* Raises each `unfinished[d]` to the secrets that d queries leave of the families in one place. A
 * count of hits tells only one member from the rest, so all but d are still together. Those are
 * unfinished if they are several, or under hit if there is any. */
static void count_unfinished(const Position *position, int place, int *unfinished) {
    const int least = position_game(position)->goal == GOAL_HIT ? 1 : 2;
    Family slots[2 * (BYTE_MOST + 1)];
    int sums[BYTE_MOST + 1];
    memset(sums, 0, (position->count + 1) * sizeof *sums);
    count_families(position, place, slots, slots_for(position) - 1);
    for (const Family *family = slots; family < slots + slots_for(position); family++)
        for (int depth = 0; family->size - depth >= least; depth++)
            sums[depth] += family->size - depth;
    for (int depth = 0; sums[depth]; depth++)
        unfinished[depth] = max_int(unfinished[depth], sums[depth]);
}

/* A total is the sum, over d = 0, 1, 2..., of the secrets that are unfinished after d queries. Each
 * term is bounded by the families, or by the fullest tree if that says more. */
Value bound_by_families(Worker *worker, const Position *position, int cap) {
    const Objective *objective = &worker->objective;
    const int length = position_game(position)->rules.length;
    int unfinished[BYTE_MOST + 1];
    memset(unfinished, 0, (position->count + 1) * sizeof *unfinished);
    for (int place = 0; place < length; place++)
        count_unfinished(position, place, unfinished);
    worker->effort += 8LL * position->count * length;
    Total total = 0;
    for (int depth = 0;; depth++) {
        const int over = position->count - capacity_within(objective, position->reach, depth);
        /* Under identify, those that are left take up one of the tree's leaves. */
        const int term =
            max_int(unfinished[depth], over > 0 ? over + (objective->goal == GOAL_IDENTIFY) : 0);
        if (!term || depth == cap || depth == position->count)
            return at_least(term && depth == cap ? NO_POLICY : total);
        total += term;
    }
}
