#include "analysis/optima/extraction.h"

#include <stdlib.h>

/* Where a query begins. */
typedef struct {
    Position position;
    int first; /* the opening's index, or -1 if it is free or the game is over without it */
    Split split;
} Start;

static int guess_index(const Search *search, Code guess) {
    return code_find(search_game(search)->guesses, search_game(search)->guess_count, guess);
}

/* False if out of memory. The caller frees the split. */
static bool start_of(const Search *search, const Query *query, Start *start) {
    *start = (Start){.position = search_root(search)};
    if (query->after.guess != NO_CODE &&
        !(start->split =
              split_create(search, &start->position, guess_index(search, query->after.guess)))
             .parts)
        return false;
    for (int i = 0; i < start->split.count; i++)
        if (start->split.parts[i].reply == query->after.reply)
            start->position = start->split.parts[i];
    start->first =
        position_is_over(search, &start->position) ? -1 : guess_index(search, query->first);
    return true;
}

typedef struct {
    const Query *query;
    Start start;
    Value value;
    _Atomic Total bound; /* the best that any worker proved, finished or not */
} Valuation;

static void value_job(Worker *worker, void *context, int job) {
    (void)job;
    Valuation *valuation = context;
    const Query *query = valuation->query;
    const Start *start = &valuation->start;
    const Value value =
        start->first < 0
            ? solve(worker, &start->position, query->cap, query->budget)
            : solve_guess(worker, &start->position, start->first, query->cap, query->budget);
    Total bound = atomic_load(&valuation->bound);
    while (bound < value.total &&
           !atomic_compare_exchange_weak(&valuation->bound, &bound, value.total))
        continue;
    if (job_finish(worker))
        valuation->value = value;
}

hb_status query_value(Search *search, const Query *query, Value *value, hb_error *error) {
    Valuation valuation = {.query = query};
    hb_status status =
        start_of(search, query, &valuation.start)
            ? search_run(search, valuation.start.position.key, 1, value_job, &valuation, error)
            : OUT_OF_MEMORY(error);
    free(valuation.start.split.parts);
    *value = value_merge(valuation.value, at_least(atomic_load(&valuation.bound)));
    return status;
}

/* The positions at one depth that still need a guess, and the splits that hold their rows. */
typedef struct {
    Position *positions;
    int count;
    int cap;
    int *guesses;
    Split *splits;
    int split_count;
} Level;

static void choose_job(Worker *worker, void *context, int job) {
    Level *level = context;
    Choice choice;
    if (choose(worker, &level->positions[job], level->cap, &choice) && job_finish(worker))
        level->guesses[job] = choice.guess;
}

static void level_clear(Level *level) {
    for (int i = 0; i < level->split_count; i++)
        free(level->splits[i].parts);
    free(level->splits);
    free(level->positions);
    free(level->guesses);
}

static bool level_create(Level *level, int room, int cap) {
    *level = (Level){.positions = malloc(room * sizeof(Position)),
                     .cap = cap,
                     .guesses = malloc(room * sizeof(int)),
                     .splits = malloc(room * sizeof(Split))};
    return level->positions && level->guesses && level->splits;
}

/* Adds the level's guesses to the policy, and fills the level below. False if out of memory. */
static bool descend(const Search *search, const Level *level, Level *next, Policy *policy) {
    for (int i = 0; i < level->count; i++) {
        const Code guess = search_game(search)->guesses[level->guesses[i]];
        const Split split = split_create(search, &level->positions[i], level->guesses[i]);
        if (!split.parts)
            return false;
        next->splits[next->split_count++] = split;
        for (const Position *part = split.parts; part < split.parts + split.count; part++) {
            for (int at = 0; at < part->count; at++)
                if (!play_append(&policy->plays[position_secret(search, part, at)],
                                 (Step){guess, part->reply}))
                    return false;
            if (!position_is_over(search, part))
                next->positions[next->count++] = *part;
        }
    }
    return true;
}

static hb_status extract(Search *search, const Start *start, int cap, Policy *policy,
                         hb_error *error) {
    const Position root = start->position;
    Level level;
    hb_status status = level_create(&level, 1, cap) ? HB_OK : OUT_OF_MEMORY(error);
    if (!status && !position_is_over(search, &root))
        level.positions[level.count++] = root;
    for (int first = start->first; !status && level.count; first = -1) {
        level.guesses[0] = first;
        if (first < 0)
            status =
                search_run(search, level.positions[0].key, level.count, choose_job, &level, error);
        Level next;
        if (!(level_create(&next, root.count, cap_below(level.cap)) &&
              (status || descend(search, &level, &next, policy))))
            status = OUT_OF_MEMORY(error);
        level_clear(&level);
        level = next;
    }
    level_clear(&level);
    return status;
}

hb_status query_policy(Search *search, const Query *query, Policy **policy, hb_error *error) {
    *policy = policy_create(search_game(search), strategy_name(query->strategy));
    Start start = {0};
    hb_status status = *policy && start_of(search, query, &start)
                           ? extract(search, &start, query->cap, *policy, error)
                           : OUT_OF_MEMORY(error);
    free(start.split.parts);
    if (status) {
        policy_free(*policy);
        *policy = NULL;
    }
    return status;
}
