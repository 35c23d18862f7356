#include "engine/search/depth/shrink.h"

#include <stdlib.h>
#include <string.h>

bool breaks_cap(Worker *worker, const Position *position, int cap) {
    const Scope scope = worker->scope;
    worker_set_scope(worker, (Scope){.depth_only = true});
    const Value value = solve(worker, position, cap, NO_POLICY);
    worker_set_scope(worker, scope);
    return value.total == NO_POLICY;
}

/* A position's members in some order. The subsets that are tried are the first so many. */
typedef struct {
    Worker *worker;
    const Position *position;
    int cap;
    Code *codes;         /* these three by member */
    uint64_t *closeness; /* to the others */
    bool *chosen;
    int *order;
    Row *rows;
} Shrinking;

static Position first_members(const Shrinking *shrinking, int count) {
    const Position *position = shrinking->position;
    memset(shrinking->chosen, false, position->count);
    for (int i = 0; i < count; i++)
        shrinking->chosen[shrinking->order[i]] = true;
    for (int member = 0, at = 0; member < position->count; member++)
        if (shrinking->chosen[member])
            shrinking->rows[at++] = position->rows[member];
    return position_subset(position, shrinking->rows, count);
}

static bool first_break_cap(const Shrinking *shrinking, int count) {
    const Position subset = first_members(shrinking, count);
    return breaks_cap(shrinking->worker, &subset, shrinking->cap);
}

static void exchange(int *one, int *other) {
    const int kept = *one;
    *one = *other;
    *other = kept;
}

static int zero_bytes(uint64_t bytes) {
    const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
    const uint64_t zeros = ~(((bytes & low) + low) | bytes | low) >> 7;
    return (int)(zeros * UINT64_C(0x0101010101010101) >> 56);
}

/* Four times as much for each place in which they agree, since few guesses part a close pair. */
static uint64_t likeness(Code one, Code other, int length) {
    const Code difference = one ^ other;
    const int same = zero_bytes((uint64_t)difference) + zero_bytes((uint64_t)(difference >> 64));
    return UINT64_C(1) << 2 * (same - (MAX_LENGTH - length));
}

/* Picks the member that is most like the others, and then each time the one that is most like those
 * already picked. */
static void order_by_likeness(Shrinking *shrinking, int wanted) {
    enum { TIE_BREAKER = 16 }; /* divides the likeness to all, once the first is picked */
    const Position *position = shrinking->position;
    const int count = position->count;
    const int length = position_game(position)->rules.length;
    Code *codes = shrinking->codes;
    uint64_t *closeness = shrinking->closeness;
    int *order = shrinking->order;
    for (int member = 0; member < count; member++) {
        order[member] = member;
        codes[member] = position_code(position, member);
        closeness[member] = 0;
        for (int other = 0; other < member; other++) {
            const uint64_t both = likeness(codes[member], codes[other], length);
            closeness[member] += both;
            closeness[other] += both;
        }
    }
    for (int picked = 0; picked < wanted; picked++) {
        int best = picked;
        for (int at = picked; at < count; at++)
            best = closeness[order[at]] > closeness[order[best]] ? at : best;
        exchange(&order[picked], &order[best]);
        for (const int *member = order + picked + 1; member < order + count; member++)
            closeness[*member] = closeness[*member] / (picked ? 1 : TIE_BREAKER) +
                                 likeness(codes[*member], codes[order[picked]], length);
    }
    shrinking->worker->effort += 1LL * count * count;
}

/* The fewest of the first members that break the cap, given that so many do. Small sets are quicker
 * to ask about, so it comes up from below before it halves. */
static int shortest_prefix(const Shrinking *shrinking, int breaking) {
    int fitting = shrinking->cap; /* each query can finish one secret */
    while (breaking - fitting > 1 && !must_stop(shrinking->worker)) {
        const int count = min_int(fitting + 2 + fitting / 2, (fitting + breaking) / 2);
        *(first_break_cap(shrinking, count) ? &breaking : &fitting) = count;
    }
    return breaking;
}

/* Leaves out each member of the shortest prefix in turn, but the last, which is known to matter. */
static int drop_needless(Shrinking *shrinking, int count) {
    for (int at = count - 2; at >= 0 && !must_stop(shrinking->worker); at--) {
        exchange(&shrinking->order[at], &shrinking->order[count - 1]);
        count -= first_break_cap(shrinking, count - 1);
    }
    return count;
}

static int shrink(Worker *worker, const Position *position, int cap, int most, Row *rows) {
    const size_t count = position->count;
    Code *codes = malloc(count * (sizeof(Code) + sizeof(uint64_t) + sizeof(int) + sizeof(bool)));
    if (!codes)
        return 0;
    Shrinking shrinking = {worker, position, cap, codes, .closeness = (uint64_t *)(codes + count)};
    shrinking.rows = rows;
    shrinking.order = (int *)(shrinking.closeness + count);
    shrinking.chosen = (bool *)(shrinking.order + count);
    order_by_likeness(&shrinking, most);
    int size = 0;
    if (first_break_cap(&shrinking, most)) {
        size = drop_needless(&shrinking, shortest_prefix(&shrinking, most));
        first_members(&shrinking, size);
    }
    free(codes);
    return size;
}

int find_core(Worker *worker, const Position *position, int cap, int most, Row *rows) {
    most = min_int(most, position->count);
    return most > cap ? shrink(worker, position, cap, most, rows) : 0;
}

void learn_core(Worker *worker, const Position *position, int cap, int most) {
    Position own = *position;
    CoreList known;
    core_list_open(&known, worker, &own);
    if (!holds_core(&known, worker, cap)) {
        ReplyTable *table = table_acquire(worker, &own);
        Row rows[MOST_IN_CORE];
        const int size = find_core(worker, &own, cap, most, rows);
        if (size)
            cores_add(worker, &own, rows, size, cap);
        table_release(worker, table);
    }
    core_list_close(&known, worker);
}
