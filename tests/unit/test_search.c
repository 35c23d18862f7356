/* The search, with all its pruning, against a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/position/allowed.h"
#include "engine/search/dominance.h"
#include "engine/system/array.h"
#include "support/brute.h"
#include "support/random_game.h"
#include "support/rig.h"

enum { GAMES = 500 / THINNING, SUBSETS = 4, MOST_FACTS = 1 << 12 };

typedef struct {
    Position position;
    int cap;
    Total budget;
    bool chooses_first; /* so that the choice must find the total too */
    Value value;
    Choice choice;
} Query;

static void query_task(Worker *worker, void *context, int task) {
    (void)task;
    Query *query = context;
    Choice choice = {0};
    if (query->chooses_first && !position_is_over(&query->position))
        choose(worker, &query->position, query->cap, &choice);
    Value value = solve(worker, &query->position, query->cap, query->budget);
    if (value.exact && !query->chooses_first && !position_is_over(&query->position))
        choose(worker, &query->position, query->cap, &choice);
    if (task_finish(worker)) {
        query->value = value;
        query->choice = choice;
    }
}

/* A worker that is halted must still say nothing false. */
static void halted_task(Worker *worker, void *context, int task) {
    (void)task;
    Query *query = context;
    query->value = solve(worker, &query->position, query->cap, query->budget);
    if (query->value.exact && !position_is_over(&query->position))
        choose(worker, &query->position, query->cap, &query->choice);
    task_finish(worker);
}

static hb_status ask(Search *search, Query *query, Task *task, hb_error *error) {
    return search_run(search, query->position.key, 1, task, query, error);
}

/* Some secrets, and the query that led to them. Without one, every guess is allowed that their
 * being the secrets does not bar. */
typedef struct {
    Set set;
    History history;
} Sample;

/* The first is the whole game. */
static Sample draw_sample(const Rig *rig, Brute *brute, int number, unsigned *seed) {
    const Game *game = rig->table->game;
    Sample sample = {brute_everything(brute), rig->start.history};
    if (number % 2 && history_matters(game)) {
        const int guess = rand_r(seed) % game->guess_count;
        const Code secret = game->secrets[rand_r(seed) % game->secret_count];
        const Step step = {game->guesses[guess], score(game->guesses[guess], secret, game->rules)};
        return (Sample){brute_part(brute, sample.set, guess, step.reply),
                        {step, &rig->start.history}};
    }
    sample.set = set_without(sample.set, number ? rand_r(seed) : 0);
    return sample;
}

static Position position_of(const Rig *rig, Sample sample, Row *rows) {
    int count = 0;
    for (int secret = 0; secret < BRUTE_SECRETS; secret++)
        if (sample.set >> secret & 1)
            rows[count++] = (Row)secret;
    Position position = rig_position(rig, rows, count);
    if (history_matters(rig->table->game)) {
        position.history = sample.history;
        position.depth = sample.history.before != NULL;
        position.key = fingerprint_add(position.key, history_key(&position, NULL));
    }
    return position;
}

static Total true_total(Brute *brute, Set set, int cap) {
    const Total total = brute_total(brute, set, min_int(cap, BRUTE_UNCAPPED));
    return total == BRUTE_NONE ? NO_POLICY : total;
}

static void check_query(const Rig *rig, Brute *brute, Sample sample, int cap, Total slack) {
    const Set set = sample.set;
    Row secrets[BRUTE_SECRETS];
    const Total truth = true_total(brute, set, cap);
    Query query = {.position = position_of(rig, sample, secrets),
                   .cap = cap,
                   .budget = min_total(truth + slack, NO_POLICY),
                   .chooses_first = truth < NO_POLICY && slack == 3};
    hb_error error;
    assert_int_equal(ask(rig->search, &query, query_task, &error), HB_OK);
    assert_true(value_settles(query.value, query.budget));
    assert_true(query.value.exact ? query.value.total == truth : query.value.total <= truth);
    if (!query.value.exact || position_is_over(&query.position))
        return;
    assert_true(query.value.depth >= 1 && query.value.depth <= cap);
    assert_int_equal(brute_total(brute, set, query.value.depth), truth);
    BruteChoice expected = brute_choose(brute, set, min_int(cap, BRUTE_UNCAPPED));
    assert_int_equal(query.choice.value.total, expected.total);
    assert_int_equal(query.choice.value.depth, expected.depth);
    assert_int_equal(query.choice.guess, expected.guess);
}

/* A third of them store no table of the whole game, and their workers have little memory for tables
 * of their own, or none. */
static Rig rig_for(const Game *game, const char *kernel, SearchOptions options, unsigned seed) {
    const Tuning tuning = seed % 5 ? random_tuning(seed) : DEFAULT_TUNING;
    options.tuning = &tuning;
    options.table_bytes = (size_t)(seed / 3 % 4) << 10;
    const Rig rig = rig_open(game, kernel, seed % 3, options);
    /* Or no position would be too small to share. */
    if (seed % 2)
        rig.search->tuning.shared_size = BRUTE_SECRETS + 1;
    return rig;
}

/* The queries share a cache, so that facts found under one cap and budget meet the others. */
static void check_search(const Rig *rig, Brute *brute, unsigned seed) {
    static const int CAPS[] = {1, 2, 3, 4, 5, UNCAPPED};
    static const Total SLACKS[] = {-2, 0, 1, 3, NO_POLICY};
    for (int subset = 0; subset < SUBSETS; subset++) {
        const Sample sample = draw_sample(rig, brute, subset, &seed);
        for (int i = 0; sample.set && i < 2 * COUNT_OF(CAPS); i++)
            check_query(rig, brute, sample, CAPS[rand_r(&seed) % COUNT_OF(CAPS)],
                        SLACKS[rand_r(&seed) % COUNT_OF(SLACKS)]);
    }
}

static void check_game(const Game *game, Brute *brute, const char *kernel, SearchOptions options,
                       unsigned seed) {
    Rig rig = rig_for(game, kernel, options, seed);
    check_search(&rig, brute, seed);
    rig_close(&rig);
}

static void for_games(unsigned first, unsigned count,
                      void (*check)(const Game *, Brute *, unsigned)) {
    for (unsigned seed = first; seed < first + count; seed++) {
        Game *game =
            seed % 6 == 5 ? random_game_of_look_alikes(seed) : random_game_of_any_kind(seed);
        Brute *brute = brute_create(game);
        check(game, brute, seed);
        brute_free(brute);
        game_free(game);
    }
}

static void check_on_each_kernel(const Game *game, Brute *brute, unsigned seed) {
    for (unsigned i = 0; usable_kernels()[i / 2]; i++)
        check_game(game, brute, usable_kernels()[i / 2], (SearchOptions){0}, 7 * seed + i);
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    for_games(0, GAMES, check_on_each_kernel);
}

static void check_on_threads(const Game *game, Brute *brute, unsigned seed) {
    const SearchOptions options = {
        .threads = 3, .cache_bytes = seed % 2 ? 0 : 4096, .collected = true};
    check_game(game, brute, NULL, options, 2 * seed);
}

static void threads_and_a_tiny_cache_change_nothing(void **state) {
    (void)state;
    for_games(GAMES, GAMES / 8, check_on_threads);
}

typedef struct {
    const Worker *worker;
    long long most_effort;
} Allowance;

static bool is_used_up(void *context, int thread) {
    (void)thread;
    const Allowance *allowance = context;
    return allowance->worker->effort > allowance->most_effort;
}

/* Each attempt gets a little further than the last, on the facts that it left. */
static void check_halts(const Game *game, Brute *brute, unsigned seed) {
    enum { EFFORT_OF_A_TASK = 1000 };
    Allowance allowance = {0};
    Rig rig =
        rig_for(game, NULL, (SearchOptions){.watch = is_used_up, .context = &allowance}, seed);
    Search *search = rig.search;
    search->tuning.watch_bits = 0;
    allowance.worker = rig.worker;
    Query query = {.position = rig.start, .cap = seed % 3 ? UNCAPPED : 4, .budget = NO_POLICY};
    const Total truth = true_total(brute, brute_everything(brute), query.cap);
    hb_status status = HB_TIMEOUT;
    for (long long effort = 1; status; effort += 1 + effort / 2) {
        hb_error error;
        allowance.most_effort = rig.worker->effort + EFFORT_OF_A_TASK + effort;
        status = ask(search, &query, halted_task, &error);
        assert_int_not_equal(status, HB_ERROR);
        assert_true(query.value.exact ? query.value.total == truth : query.value.total <= truth);
        search_halt(search, false);
    }
    allowance.most_effort = NO_POLICY;
    check_search(&rig, brute, seed);
    rig_close(&rig);
}

static void a_halt_leaves_nothing_false(void **state) {
    (void)state;
    for_games(0, GAMES, check_halts);
}

/* The second rank hears all that the first found, and believes it still at work everywhere. */
static void check_two_ranks(const Game *game, Brute *brute, unsigned seed) {
    static Fact facts[MOST_FACTS];
    Rig one = rig_for(game, NULL, (SearchOptions){.other_ranks = 1, .collected = true}, 2 * seed);
    Rig other = rig_for(game, NULL, (SearchOptions){.rank = 1, .other_ranks = 1}, 2 * seed);
    Search *first = one.search;
    Search *second = other.search;
    check_search(&one, brute, seed);
    search_hear(second, (Facts){facts, search_collect(first, facts, MOST_FACTS)});
    assert_int_equal(search_collect(first, facts, MOST_FACTS), 0);
    uint64_t claims[CLAIM_WORDS];
    search_own_claims(first, claims);
    for (int word = 0; word < CLAIM_WORDS; word++) {
        assert_int_equal(claims[word], 0);
        claims[word] = scramble(seed + word);
    }
    search_hear_claims(second, claims);
    check_search(&other, brute, seed + 1);
    rig_close(&one);
    rig_close(&other);
}

static void facts_and_claims_of_another_rank_change_nothing(void **state) {
    (void)state;
    for_games(0, GAMES / 2, check_two_ranks);
}

static void check_dropped(const Rig *rig, Brute *brute, Sample sample, int tried, int cap) {
    const Set set = sample.set;
    Row secrets[BRUTE_SECRETS];
    const Position position = position_of(rig, sample, secrets);
    Search *search = rig->search;
    Candidates list = {.alive = frame_push(search->workers)->alive};
    memset(list.alive, 0xff, rig->table->width / 8);
    drop_dominated(search->workers, &list, &position, rig->table->game_column[tried]);
    const Total cost = brute_total_after(brute, set, tried, cap);
    for (int guess = 0; guess < search->game->guess_count; guess++)
        if (brute_allows(brute, set, guess) &&
            !is_alive(&list, &(Candidate){.column = rig->table->game_column[guess]}))
            assert_true(brute_total_after(brute, set, guess, cap) >= cost);
    frame_pop(search->workers);
}

static void check_dominance(const Game *game, Brute *brute, unsigned seed) {
    Rig rig = rig_for(game, NULL, (SearchOptions){0}, 3 * seed + 1);
    for (int subset = 0; subset < SUBSETS; subset++) {
        const Sample sample = draw_sample(&rig, brute, subset, &seed);
        const int cap = subset % 2 ? 3 : BRUTE_UNCAPPED;
        for (int tried = 0; set_size(sample.set) > 1 && tried < game->guess_count; tried++)
            if (brute_allows(brute, sample.set, tried))
                check_dropped(&rig, brute, sample, tried, cap);
    }
    rig_close(&rig);
}

/* The best guess is nearly always tried first, which would hide a wrong drop from the totals. */
static void no_dominated_guess_is_better(void **state) {
    (void)state;
    for_games(0, GAMES, check_dominance);
}

static Total least_total(Game game, Restriction restriction) {
    game.restriction = restriction;
    Brute *brute = brute_create(&game);
    const Total total = brute_total(brute, brute_everything(brute), BRUTE_UNCAPPED);
    brute_free(brute);
    return total;
}

/* In most small games a search that ignored the restriction would find the same totals. */
static void agrees_where_the_restriction_costs(void **state) {
    (void)state;
    int wanted[HARD + 1] = {[CONSISTENT] = GAMES / 25, [HARD] = GAMES / 25};
    for (unsigned seed = GAMES; wanted[CONSISTENT] || wanted[HARD]; seed++) {
        assert_true(seed < 20 * GAMES);
        Game *game = random_game_of_any_kind(seed);
        if (wanted[game->restriction] && game->guess_count <= 40 &&
            least_total(*game, game->restriction) > least_total(*game, UNRESTRICTED)) {
            wanted[game->restriction]--;
            for_games(seed, 1, check_on_each_kernel);
        }
        game_free(game);
    }
}

static void check_lie(const Game *game, Value lie, bool after_the_truth) {
    Rig rig = rig_for(game, NULL, (SearchOptions){0}, 10);
    Search *search = rig.search;
    Query query = {.position = rig.start, .cap = UNCAPPED, .budget = NO_POLICY};
    hb_error error;
    if (after_the_truth)
        assert_int_equal(ask(search, &query, query_task, &error), HB_OK);
    Fact fact = fact_of(query.position.key, UNCAPPED, lie);
    search_hear(search, (Facts){&fact, 1});
    assert_int_equal(ask(search, &query, query_task, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "contradict"));
    rig_close(&rig);
}

static void a_false_fact_stops_the_search(void **state) {
    (void)state;
    enum { TOTAL = 206, WORST = 4 };
    Game *game = NULL;
    hb_error error;
    const GameSpec spec = {.preset = "mastermind", .length = 3, .symbols = 4};
    assert_int_equal(game_create(&spec, &game, &error), HB_OK);
    for (int after = 0; after <= 1; after++) {
        check_lie(game, exactly(TOTAL - 1, WORST), after);
        check_lie(game, exactly(TOTAL + 1, WORST), after);
        check_lie(game, at_least(TOTAL + 50), after);
    }
    game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(threads_and_a_tiny_cache_change_nothing),
        cmocka_unit_test(a_halt_leaves_nothing_false),
        cmocka_unit_test(facts_and_claims_of_another_rank_change_nothing),
        cmocka_unit_test(no_dominated_guess_is_better),
        cmocka_unit_test(agrees_where_the_restriction_costs),
        cmocka_unit_test(a_false_fact_stops_the_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
