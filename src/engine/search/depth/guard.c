#include "engine/search/depth/guard.h"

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
    /* Cores of a far lower cap are so many, and so soon found again, that picking each position's
     * from those of the whole game would cost more than it saves. */
    if (outermost && cap != UNCAPPED)
        guard->cores.least_cap = cap - worker->search->tuning.inherited_caps;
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
    set_first_bits(alive, table->columns);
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

/* A core that is most of its part would seldom be met again, and a large part would take long to
 * put in order. But with one guess to choose, each question about a subset is a single pass, and a
 * large part fails by far. So there any core is worth finding, and some of the secrets will do. */
static void learn_from_part(Worker *worker, const Position *part, int cap) {
    const Tuning *tuning = &worker->search->tuning;
    if (guesses_to_choose(&worker->objective, cap) == 1) {
        const Position some =
            position_subset(part, part->rows, min_int(part->count, tuning->shrunk_size));
        learn_core(worker, &some, cap, tuning->core_size);
    } else if (part->count <= tuning->shrunk_size) {
        learn_core(worker, part, cap, min_int(tuning->core_size, part->count * 5 / 8));
    }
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
    for (const Position *part = frame->positions; part < frame->positions + count; part++)
        if (part->count > 2 && (!smallest || part->count < smallest->count) &&
            is_known_to_break(worker, part, cap))
            smallest = part;
    if (smallest)
        learn_from_part(worker, smallest, cap);
    frame_pop(worker);
}
