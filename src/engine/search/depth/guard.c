#include "engine/search/depth/guard.h"

#include <string.h>

#include "engine/search/depth/families.h"
#include "engine/search/depth/shrink.h"

/* What a narrow search cannot finish may yet have a policy. */
static bool is_active(const Guard *guard) {
    const Worker *worker = guard->worker;
    return guard->cap != UNCAPPED && !worker->scope.width && has_cores(worker->search->game);
}

bool guard_open(Guard *guard, Worker *worker, const Position *position, int cap) {
    *guard = (Guard){worker, position, .cap = cap};
    /* Below another node, the tally has looked at the families. */
    const bool outermost = !worker->cores;
    core_list_open(&guard->cores, worker, position);
    return is_active(guard) && (holds_core(&guard->cores, worker, cap) ||
                                (outermost && has_hard_family(worker, position, cap)));
}

void guard_close(Guard *guard) {
    core_list_close(&guard->cores, guard->worker);
}

bool guard_sift(Guard *guard, uint64_t *alive) {
    if (!is_active(guard))
        return false;
    const ReplyTable *table = guard->position->table;
    memset(alive, 0xff, table->width / 8);
    alive[table->width / 64 - 1] >>= table->width - table->columns;
    guard->cores.used = 0;
    return strike_guesses(&guard->cores, guard->worker, guard->cap, alive);
}

void guard_strike(Guard *guard, uint64_t *alive) {
    if (is_active(guard))
        strike_guesses(&guard->cores, guard->worker, guard->cap, alive);
}

static bool is_known_to_break(const Worker *worker, const Position *part, int cap) {
    return part->count > capacity_within(&worker->objective, part->reach, cap) ||
           recall(worker, part->key, cap).total == NO_POLICY;
}

/* A core that is most of its part would seldom be met again. But with one guess to choose, each
 * question about a subset is a single pass, so there any core is worth finding. */
static int largest_useful_core(const Worker *worker, const Position *part, int cap) {
    const int most = worker->search->tuning.core_size;
    return guesses_to_choose(&worker->objective, cap) == 1 ? most
                                                           : min_int(most, part->count * 5 / 8);
}

/* With few replies most sets fail for being too many, and only look-alikes have small cores. */
static bool is_worth_learning(const Guard *guard) {
    const Worker *worker = guard->worker;
    return is_active(guard) && guesses_to_choose(&worker->objective, guard->cap - 1) > 0 &&
           (guard->position->reach.peel || !has_few_replies(worker->search->game->rules));
}

void guard_learn(Guard *guard, int column) {
    Worker *worker = guard->worker;
    const int cap = guard->cap - 1;
    Frame *frame = is_worth_learning(guard) ? frame_push(worker) : NULL;
    if (!frame)
        return;
    const int count = position_split(guard->position, column, worker->scratch.placings, frame->rows,
                                     frame->positions);
    const Position *smallest = NULL;
    int most = worker->search->tuning.shrunk_size;
    for (const Position *part = frame->positions; part < frame->positions + count; part++)
        if (part->count > 2 && part->count <= most && is_known_to_break(worker, part, cap)) {
            smallest = part;
            most = part->count - 1;
        }
    if (smallest)
        learn_core(worker, smallest, cap, largest_useful_core(worker, smallest, cap));
    frame_pop(worker);
}
