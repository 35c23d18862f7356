/* The rules that refute a cap, each against a brute force, on games with look-alikes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/position/allowed.h"
#include "engine/search/depth/capacity.h"
#include "engine/search/depth/families.h"
#include "engine/search/depth/guard.h"
#include "engine/search/depth/shrink.h"
#include "engine/search/depth/thinning.h"
#include "engine/search/static_bounds.h"
#include "support/brute.h"
#include "support/random_game.h"
#include "support/rig.h"

enum { GAMES = 600 / THINNING, SAMPLES = 10, HIGHEST_CAP = 6 };

/* A rule whose count stays at zero has not been tested. */
typedef struct {
    int applied;
    int under_hard_mode;
} Uses;

typedef struct Trial {
    void (*check)(struct Trial *trial, const Position *position, Set set, int cap);
    Rig rig;
    Worker *worker;
    Brute *brute;
    unsigned seed;
    Uses uses;
} Trial;

static bool fits(const Trial *trial, Set set, int cap) {
    return brute_total(trial->brute, set, cap) != BRUTE_NONE;
}

static void count_use(Trial *trial, bool applied) {
    trial->uses.applied += applied;
    trial->uses.under_hard_mode += applied && trial->rig.table->game->restriction == HARD;
}

/* These rows of a position, with the guesses that it allows. */
static Set set_of_rows(const Position *position, Set whole, const Row *rows, int count) {
    uint32_t secrets = 0;
    for (int i = 0; i < count; i++)
        secrets |= 1U << position->table->secret_of[rows[i]];
    return set_without(whole, ~secrets);
}

static void check_caps(Trial *trial, const Position *position, Set set) {
    for (int cap = 1; cap <= HIGHEST_CAP && position->count > 2; cap++) {
        Position own = *position;
        ReplyTable *table = table_acquire(trial->worker, &own);
        trial->check(trial, &own, set, cap);
        table_release(trial->worker, table);
    }
}

/* The whole game, and the largest parts of some guesses. They share one store of cores. */
static void trial_task(Worker *worker, void *context, int task) {
    (void)task;
    Trial *trial = context;
    const Position *start = &trial->rig.start;
    const Set everything = brute_everything(trial->brute);
    trial->worker = worker;
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (sample % (SAMPLES / 2) == 2)
            check_caps(trial, start, everything);
        const int guess = rand_r(&trial->seed) % position_game(start)->guess_count;
        const Split split = split_create(start, guess);
        const Position *largest = split.parts;
        for (const Position *part = split.parts; part < split.parts + split.count; part++)
            largest = part->count > largest->count ? part : largest;
        check_caps(trial, largest,
                   brute_part(trial->brute, everything, guess, largest->history.last.reply));
        free(split.parts);
    }
    task_finish(worker);
}

typedef void (*Check)(Trial *, const Position *, Set, int);

static Uses run_trials_on(Game *(*draw_game)(unsigned), unsigned games, Check check) {
    Trial trial = {.check = check};
    int kernels = 0;
    while (usable_kernels()[kernels])
        kernels++;
    for (unsigned seed = 0; seed < games; seed++) {
        Game *game = draw_game(seed);
        const Tuning tuning = seed % 5 ? random_tuning(seed) : DEFAULT_TUNING;
        const SearchOptions options = {.tuning = &tuning, .table_bytes = seed % 9 ? 1 << 18 : 0};
        trial.rig =
            rig_open(game, usable_kernels()[seed % max_int(kernels, 1)], seed % 11, options);
        trial.brute = brute_create(game);
        trial.seed = seed;
        search_set_scope(trial.rig.search, (Scope){.depth_only = true});
        hb_error error;
        assert_int_equal(
            search_run(trial.rig.search, trial.rig.start.key, 1, trial_task, &trial, &error),
            HB_OK);
        brute_free(trial.brute);
        rig_close(&trial.rig);
        game_free(game);
    }
    assert_true(trial.uses.applied > (int)games / 20);
    return trial.uses;
}

static Game *mostly_look_alikes(unsigned seed) {
    return seed % 4 ? random_game_of_look_alikes(seed) : random_game_of_any_kind(seed);
}

static Uses run_trials(Check check) {
    return run_trials_on(mostly_look_alikes, GAMES, check);
}

static void check_answer(Trial *trial, const Position *position, Set set, int cap) {
    const Value value = solve(trial->worker, position, cap, NO_POLICY);
    assert_int_equal(value.exact, fits(trial, set, cap));
    assert_int_equal(value.total, value.exact ? 0 : NO_POLICY);
    assert_true(!value.exact || (value.depth <= cap && fits(trial, set, value.depth)));
    count_use(trial, !value.exact);
}

static void a_cap_is_kept_just_where_the_brute_force_keeps_it(void **state) {
    (void)state;
    run_trials(check_answer);
}

/* The best guess is nearly always tried first, which would hide a wrong strike from the answers. */
static void check_cores(Trial *trial, const Position *position, Set set, int cap) {
    Worker *worker = trial->worker;
    const ReplyTable *table = position->table;
    Guard guard;
    assert_false(guard_open(&guard, worker, position, cap) && fits(trial, set, cap));
    uint64_t *alive = frame_push(worker)->alive;
    if (guard_sift(&guard, alive))
        for (int column = 0; column < table->columns; column++) {
            const bool struck = !(alive[column / 64] >> column % 64 & 1);
            assert_false(struck && brute_total_after(trial->brute, set, table->guess_of[column],
                                                     cap) != BRUTE_NONE);
            count_use(trial, struck);
        }
    frame_pop(worker);
    guard_close(&guard);
    if (has_cores(table->game) && breaks_cap(worker, position, cap))
        learn_core(worker, position, cap, BRUTE_SECRETS);
}

static void cores_strike_only_guesses_that_fail(void **state) {
    (void)state;
    assert_true(run_trials(check_cores).under_hard_mode);
}

static void check_family(Trial *trial, const Position *position, Set set, int cap) {
    if (position_game(position)->restriction == ONLY_POSSIBLE)
        return;
    Row rows[MAX_SYMBOLS];
    const int size = find_hard_family(trial->worker, position, cap, rows);
    assert_false(size && fits(trial, set_of_rows(position, set, rows, size), cap));
    count_use(trial, size);
}

static void a_hard_family_breaks_the_cap(void **state) {
    (void)state;
    run_trials(check_family);
}

static void check_family_bound(Trial *trial, const Position *position, Set set, int cap) {
    Worker *worker = trial->worker;
    worker_set_scope(worker, (Scope){0});
    if (families_bound_totals(worker)) {
        const Total bound = bound_by_families(worker, position, cap).total;
        assert_true(bound <= brute_total(trial->brute, set, cap));
        count_use(trial, bound < NO_POLICY && bound > position_bound(position, cap).total);
    }
    worker_set_scope(worker, (Scope){.depth_only = true});
}

static void no_policy_costs_less_than_its_families(void **state) {
    (void)state;
    run_trials(check_family_bound);
}

static void check_reason(Trial *trial, const Position *position, Set set, int cap) {
    const Reason reason = find_reason(trial->worker, position, cap);
    uint32_t secrets = 0;
    for (int i = 0; i < reason.count; i++)
        secrets |= 1U << reason.secrets[i];
    const Set core = set_without(set, ~secrets);
    assert_int_equal(set_size(core), reason.count);
    assert_false(core && fits(trial, core, cap));
    for (int i = 0; i < reason.count; i++)
        assert_true(fits(trial, set_without(core, 1U << reason.secrets[i]), cap));
    count_use(trial, reason.count && reason.count < position->count);
}

static void a_reason_breaks_the_cap_with_no_secret_to_spare(void **state) {
    (void)state;
    run_trials(check_reason);
}

/* No subset that is larger than the capacity fits. It counts a use if the fullest tree would. */
static void check_capacity(Trial *trial, const Position *position, Set set, Reach reach, int cap) {
    const Objective *objective = &trial->worker->objective;
    const int capacity = capacity_within(objective, reach, cap);
    for (int draw = 0; draw < 8 && capacity < position->count; draw++) {
        Set subset = set;
        while (set_size(subset) > capacity + 1)
            subset = set_without(subset, 1U << rand_r(&trial->seed) % BRUTE_SECRETS);
        assert_false(fits(trial, subset, cap));
    }
    count_use(trial, capacity < min_int(position->count,
                                        capacity_within(objective, position->reach, cap)));
}

static int largest_part(const Position *position, int column) {
    const Split split = split_create(position, position->table->guess_of[column]);
    int largest = 0;
    for (int i = 0; i < split.count; i++)
        largest = max_int(largest, split.parts[i].count);
    free(split.parts);
    return largest;
}

static void check_peel(Trial *trial, const Position *position, Set set, int cap) {
    int least = position->count;
    for (int column = 0; column < position->table->columns; column++)
        least = min_int(least, largest_part(position, column));
    assert_int_equal(some_guess_separates(trial->worker, position), least == 1);
    Position measured = *position;
    if (!find_peel(trial->worker, &measured))
        return;
    assert_int_equal(measured.reach.peel, position->count - least);
    check_capacity(trial, position, set, measured.reach, cap);
}

static void no_policy_beats_the_peel(void **state) {
    (void)state;
    assert_true(run_trials(check_peel).under_hard_mode);
}

static void check_two_guesses(Trial *trial, const Position *position, Set set, int cap) {
    Position scanned = *position;
    scanned.reach = scan_position(trial->worker, position).reach;
    Position measured = scanned;
    find_capacity_of_two(trial->worker, &measured);
    check_capacity(trial, &scanned, set, measured.reach, cap);
}

static void no_policy_beats_the_capacity_of_two_guesses(void **state) {
    (void)state;
    run_trials(check_two_guesses);
}

static void check_anagrams(Trial *trial, const Position *position, Set set, int cap) {
    Position scanned = *position;
    scanned.reach = scan_position(trial->worker, position).reach;
    const bool overflows = overflows_anagrams(trial->worker, &scanned, cap);
    assert_false(overflows && fits(trial, set, cap));
    const int in_one = capacity_within(&trial->worker->objective, scanned.reach, cap - 1);
    for (int column = 0; overflows && column < position->table->columns; column++)
        assert_true(largest_part(position, column) > in_one);
    count_use(trial, overflows);
}

static void no_policy_beats_the_anagrams(void **state) {
    (void)state;
    run_trials_on(random_game_of_many_symbols, GAMES / 2, check_anagrams);
}

static void check_thinning(Trial *trial, const Position *position, Set set, int cap) {
    Position thinned = *position;
    ReplyTable *table = table_acquire_undominated(trial->worker, &thinned);
    for (int draw = 0; table && draw < 4; draw++) {
        const Set subset = set_without(set, draw ? rand_r(&trial->seed) : 0);
        if (set_size(subset) < 2)
            continue;
        Total least = BRUTE_NONE;
        for (int column = 0; column < table->columns; column++)
            least = min_total(
                least, brute_total_after(trial->brute, subset, table->guess_of[column], cap));
        assert_int_equal(least, brute_total(trial->brute, subset, cap));
    }
    count_use(trial, table);
    table_release(trial->worker, table);
}

static void a_thinned_table_has_a_best_guess_for_every_subset(void **state) {
    (void)state;
    run_trials(check_thinning);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cap_is_kept_just_where_the_brute_force_keeps_it),
        cmocka_unit_test(cores_strike_only_guesses_that_fail),
        cmocka_unit_test(a_hard_family_breaks_the_cap),
        cmocka_unit_test(no_policy_costs_less_than_its_families),
        cmocka_unit_test(a_reason_breaks_the_cap_with_no_secret_to_spare),
        cmocka_unit_test(no_policy_beats_the_peel),
        cmocka_unit_test(no_policy_beats_the_capacity_of_two_guesses),
        cmocka_unit_test(no_policy_beats_the_anagrams),
        cmocka_unit_test(a_thinned_table_has_a_best_guess_for_every_subset)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
