/* The value of one guess: a query for every secret, plus the value of each part. The parts' bounds
 * are raised in stages, cheapest first, until they are exact or their sum reaches the budget. */
#include <assert.h>

#include "search/glance.h"
#include "search/solve.h"
#include "search/team/turns.h"

/* Guessing each secret of a part this small is quicker than asking the cache. */
enum { TINY = 5 };

typedef struct {
    const Position *position;
    Value value;
    bool glanced;
} Part;

typedef struct {
    Part parts[FEW_REPLIES]; /* those that their size does not settle, smallest first */
    int count;
    int inexact;
    int total;
    int depth; /* of the deepest exact part */
    int cap;   /* for the parts */
    int budget;
} Tally;

static bool is_open(const Tally *tally) {
    return tally->inexact && tally->total < tally->budget;
}

static void raise_part(Tally *tally, Part *part, Value news) {
    Value value = value_merge(part->value, news);
    tally->total += value.total - part->value.total;
    if (value.exact && !part->value.exact) {
        tally->inexact--;
        tally->depth = max_int(tally->depth, value.depth);
    }
    part->value = value;
}

static void add_parts(const Game *game, const Split *split, Reach reach, Tally *tally) {
    const int capacity = floor_capacity(game->goal, reach, tally->cap);
    const uint32_t won = game->goal == GOAL_HIT ? 1U << reply_win(game->rules) : 0;
    EACH_REPLY(reply, split->replies & ~won) {
        const Position *position = &split->parts[reply];
        Value value = glance_at_size(game->goal, position, capacity);
        tally->total += value.total;
        if (value.exact) {
            tally->depth = max_int(tally->depth, value.depth);
            continue;
        }
        int at = tally->count++;
        for (; at > 0 && tally->parts[at - 1].position->count > position->count; at--)
            tally->parts[at] = tally->parts[at - 1];
        tally->parts[at] = (Part){position, value, false};
    }
    tally->inexact = tally->count;
}

static void recall_part(Worker *worker, Tally *tally, Part *part) {
    Fact fact = cache_find(worker->search->cache, part->position->key, tally->cap);
    part->glanced |= fact.kind != FACT_NONE;
    raise_part(tally, part, fact_value(fact));
}

static void glance_at_parts(Worker *worker, Tally *tally) {
    Part *const first = tally->parts;
    Part *const end = first + tally->count;
    for (Part *part = end; part-- > first && part->position->count > TINY;)
        cache_prefetch(worker->search->cache, part->position->key);
    for (Part *part = first; part < end && part->position->count <= TINY && is_open(tally); part++)
        raise_part(tally, part, glance_at_members(worker, part->position, tally->cap));
    for (Part *part = end; part-- > first && is_open(tally);)
        if (!part->value.exact)
            recall_part(worker, tally, part);
    for (Part *part = end; part-- > first && is_open(tally);)
        if (!part->value.exact && !part->glanced)
            raise_part(tally, part, glance_at_guesses(worker, part->position, tally->cap));
}

/* Proving a bound gets steeply dearer as it nears the true value, so each part is asked for only
 * its share, by size, of what the sum lacks. What one cannot give falls to the others in the next
 * round. */
static void search_round(Worker *worker, Tally *tally, Fingerprint key, bool shared) {
    const bool unbounded = tally->budget == NO_POLICY;
    int waiting[FEW_REPLIES];
    long long secrets_left = 0;
    for (int i = 0; i < tally->count; i++)
        secrets_left += waiting[i] =
            tally->parts[i].value.exact ? 0 : tally->parts[i].position->count;
    Turns turns =
        turns_start(worker, tally->count, key, shared, unbounded ? HEAVIEST_FIRST : HEAVIEST_LAST);
    while (is_open(tally) && !worker_must_stop(worker) && turns_next(&turns)) {
        /* With no budget only a cap can refute the guess, and the largest part breaks it first. */
        const int at = unbounded ? tally->count - 1 - turns.task : turns.task;
        Part *part = &tally->parts[at];
        if (!waiting[at] || !turn_take(&turns, part->position->key, false))
            continue;
        assert(secrets_left > 0);
        const long long lacking = tally->budget - tally->total;
        const long long share = (lacking * waiting[at] + secrets_left - 1) / secrets_left;
        int budget = unbounded ? NO_POLICY : part->value.total + (int)share;
        if (shared)
            recall_part(worker, tally, part);
        if (!value_settles(part->value, budget))
            raise_part(tally, part,
                       solve_further(worker, part->position, tally->cap, budget, part->value));
        secrets_left -= waiting[at];
        waiting[at] = 0;
    }
    turns_end(&turns);
}

static Value add_up(Worker *worker, const Position *position, int column, int cap, int budget) {
    const Search *search = worker->search;
    Frame *frame = frame_push(worker);
    if (!frame)
        return at_least(0);
    Split split;
    position_split(&search->table, position, column, frame->indices, &split);
    worker->effort += 4LL * position->count;
    Tally tally;
    tally.count = tally.depth = 0;
    tally.total = position->count;
    tally.cap = cap_below(cap);
    tally.budget = budget;
    add_parts(search->game, &split, position->reach, &tally);
    if (is_open(&tally))
        glance_at_parts(worker, &tally);
    while (is_open(&tally) && !worker_must_stop(worker))
        search_round(worker, &tally, guess_key(worker->search, position, column),
                     is_shared(search, position));
    frame_pop(worker);
    return tally.inexact ? at_least(tally.total) : exactly(tally.total, tally.depth + 1);
}

Value solve_guess(Worker *worker, const Position *position, int column, int cap, int budget) {
    if (cap < 1)
        return at_least(NO_POLICY);
    if (!is_shared(worker->search, position))
        return add_up(worker, position, column, cap, budget);
    const long long start = worker->effort;
    const Fingerprint key = guess_key(worker->search, position, column);
    Value known = fact_value(cache_find(worker->search->cache, key, cap));
    if (value_settles(known, budget))
        return known;
    known = value_merge(known, add_up(worker, position, column, cap, budget));
    worker_learn(worker, fact_of(key, cap, known), start, true);
    return known;
}
