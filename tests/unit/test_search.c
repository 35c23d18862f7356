/* The search, with all its pruning, against a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/array.h"
#include "search/dominance.h"
#include "search/state.h"
#include "support/brute.h"
#include "support/random_game.h"

enum { GAMES = 500 / THINNING, SUBSETS = 4, MOST_FACTS = 1 << 12 };

typedef struct {
    Position position;
    int cap;
    Total budget;
    Value value;
    Choice choice;
} Query;

static void query_job(Worker *worker, void *context, int job) {
    (void)job;
    Query *query = context;
    Value value = solve(worker, &query->position, query->cap, query->budget);
    Choice choice = {0};
    if (value.exact && !position_is_over(worker_search(worker), &query->position))
        choose(worker, &query->position, query->cap, &choice);
    if (job_finish(worker)) {
        query->value = value;
        query->choice = choice;
    }
}

/* A worker that is halted must still say nothing false. */
static void halted_job(Worker *worker, void *context, int job) {
    (void)job;
    Query *query = context;
    query->value = solve(worker, &query->position, query->cap, query->budget);
    if (query->value.exact && !position_is_over(worker_search(worker), &query->position))
        choose(worker, &query->position, query->cap, &query->choice);
    job_finish(worker);
}

static hb_status ask(Search *search, Query *query, Job *job, hb_error *error) {
    return search_run(search, query->position.key, 1, job, query, error);
}

static Position position_of_set(const Search *search, Set set, uint16_t *secrets) {
    int count = 0;
    for (int secret = 0; secret < BRUTE_SECRETS; secret++)
        if (set >> secret & 1)
            secrets[count++] = (uint16_t)secret;
    return position_of(search, secrets, count);
}

static Total true_total(Brute *brute, Set set, int cap) {
    const Total total = brute_total(brute, set, min_int(cap, BRUTE_UNCAPPED));
    return total == BRUTE_NONE ? NO_POLICY : total;
}

static void check_query(Search *search, Brute *brute, Set set, int cap, Total slack) {
    uint16_t secrets[BRUTE_SECRETS];
    const Total truth = true_total(brute, set, cap);
    Query query = {.position = position_of_set(search, set, secrets),
                   .cap = cap,
                   .budget = min_total(truth + slack, NO_POLICY)};
    hb_error error;
    assert_int_equal(ask(search, &query, query_job, &error), HB_OK);
    assert_true(value_settles(query.value, query.budget));
    assert_true(query.value.exact ? query.value.total == truth : query.value.total <= truth);
    if (!query.value.exact || position_is_over(search, &query.position))
        return;
    assert_true(query.value.depth >= 1 && query.value.depth <= cap);
    assert_int_equal(brute_total(brute, set, query.value.depth), truth);
    BruteChoice expected = brute_choose(brute, set, min_int(cap, BRUTE_UNCAPPED));
    assert_int_equal(query.choice.value.total, expected.total);
    assert_int_equal(query.choice.value.depth, expected.depth);
    assert_int_equal(query.choice.guess, expected.guess);
}

static Search *search_for(const Game *game, SearchOptions options, unsigned seed) {
    const Tuning tuning = seed % 5 ? random_tuning(seed) : DEFAULT_TUNING;
    options.tuning = &tuning;
    options.threads = max_int(options.threads, 1);
    options.memory = options.memory ? options.memory : 256 << 10;
    Search *search = NULL;
    hb_error error;
    assert_int_equal(search_create(game, &options, &(Stop){0}, &search, &error), HB_OK);
    /* Or no position would be too small to share. */
    if (seed % 2)
        search->tuning.shared_size = BRUTE_SECRETS + 1;
    return search;
}

/* The queries share a cache, so that facts found under one cap and budget meet the others. */
static void check_search(Search *search, Brute *brute, unsigned seed) {
    static const int CAPS[] = {1, 2, 3, 4, 5, UNCAPPED};
    static const Total SLACKS[] = {-2, 0, 1, 3, NO_POLICY};
    for (int subset = 0; subset < SUBSETS; subset++) {
        Set set = brute_everything(brute) & (subset ? ~(Set)rand_r(&seed) : ~0U);
        for (int i = 0; set && i < 2 * COUNT_OF(CAPS); i++)
            check_query(search, brute, set, CAPS[rand_r(&seed) % COUNT_OF(CAPS)],
                        SLACKS[rand_r(&seed) % COUNT_OF(SLACKS)]);
    }
}

static void check_game(const Game *game, Brute *brute, SearchOptions options, unsigned seed) {
    Search *search = search_for(game, options, seed);
    check_search(search, brute, seed);
    search_free(search);
}

static void for_games(unsigned first, unsigned count,
                      void (*check)(const Game *, Brute *, unsigned)) {
    for (unsigned seed = first; seed < first + count; seed++) {
        Game *game = random_game_of_any_kind(seed);
        Brute *brute = brute_create(game);
        check(game, brute, seed);
        brute_free(brute);
        game_free(game);
    }
}

static void check_on_each_kernel(const Game *game, Brute *brute, unsigned seed) {
    static const char *const KERNELS[] = {"portable", "avx2", "avx512"};
    for (unsigned i = 0; i < 2 * COUNT_OF(KERNELS); i++) {
        const Kernel *kernel = NULL;
        hb_error error;
        if (kernel_choose(KERNELS[i / 2], &kernel, &error) == HB_OK)
            check_game(game, brute, (SearchOptions){.kernel = KERNELS[i / 2]}, 7 * seed + i);
    }
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    for_games(0, GAMES, check_on_each_kernel);
}

static void check_on_threads(const Game *game, Brute *brute, unsigned seed) {
    const size_t memory = seed % 2 ? 0 : reply_table_bytes(game) + 4096;
    check_game(game, brute, (SearchOptions){.threads = 3, .memory = memory, .collected = true},
               2 * seed);
}

static void threads_and_a_tiny_cache_change_nothing(void **state) {
    (void)state;
    for_games(GAMES, GAMES / 8, check_on_threads);
}

/* Each attempt gets a little further than the last, on the facts that it left. */
static void check_halts(const Game *game, Brute *brute, unsigned seed) {
    Search *search = search_for(game, (SearchOptions){0}, seed);
    Query query = {
        .position = search_root(search), .cap = seed % 3 ? UNCAPPED : 4, .budget = NO_POLICY};
    const Total truth = true_total(brute, brute_everything(brute), query.cap);
    hb_status status = HB_TIMEOUT;
    for (long long effort = 1; status; effort += 1 + effort / 2) {
        hb_error error;
        search->tuning.most_effort = search->workers->effort + effort;
        status = ask(search, &query, halted_job, &error);
        assert_int_not_equal(status, HB_ERROR);
        assert_true(query.value.exact ? query.value.total == truth : query.value.total <= truth);
        search_halt(search, false);
    }
    search->tuning.most_effort = 0;
    check_search(search, brute, seed);
    search_free(search);
}

static void a_halt_leaves_nothing_false(void **state) {
    (void)state;
    for_games(0, GAMES, check_halts);
}

/* The second rank hears all that the first found, and believes it still at work everywhere. */
static void check_two_ranks(const Game *game, Brute *brute, unsigned seed) {
    static Fact facts[MOST_FACTS];
    Search *first =
        search_for(game, (SearchOptions){.other_ranks = 1, .collected = true}, 2 * seed);
    Search *second = search_for(game, (SearchOptions){.rank = 1, .other_ranks = 1}, 2 * seed);
    check_search(first, brute, seed);
    search_hear(second, (Facts){facts, search_collect(first, facts, MOST_FACTS)});
    assert_int_equal(search_collect(first, facts, MOST_FACTS), 0);
    uint64_t claims[CLAIM_WORDS];
    search_own_claims(first, claims);
    for (int word = 0; word < CLAIM_WORDS; word++) {
        assert_int_equal(claims[word], 0);
        claims[word] = scramble(seed + word);
    }
    search_hear_claims(second, claims);
    check_search(second, brute, seed + 1);
    search_free(first);
    search_free(second);
}

static void facts_and_claims_of_another_rank_change_nothing(void **state) {
    (void)state;
    for_games(0, GAMES / 2, check_two_ranks);
}

static void check_dropped(Search *search, Brute *brute, Set set, int tried, int cap) {
    uint16_t secrets[BRUTE_SECRETS];
    const Position position = position_of_set(search, set, secrets);
    Candidates list = {.alive = frame_push(search->workers)->alive};
    memset(list.alive, 0xff, search->table.width / 8);
    drop_dominated(search->workers, &list, &position, search->table.column_of[tried]);
    const Total cost = brute_total_after(brute, set, tried, cap);
    for (int guess = 0; guess < search->game->guess_count; guess++)
        if (brute_allows(brute, set, guess) &&
            !is_alive(&list, &(Candidate){.column = search->table.column_of[guess]}))
            assert_true(brute_total_after(brute, set, guess, cap) >= cost);
    frame_pop(search->workers);
}

static void check_dominance(const Game *game, Brute *brute, unsigned seed) {
    Search *search = search_for(game, (SearchOptions){0}, seed);
    for (int subset = 0; subset < SUBSETS; subset++) {
        const Set set = brute_everything(brute) & (subset ? ~(Set)rand_r(&seed) : ~0U);
        const int cap = subset % 2 ? 3 : BRUTE_UNCAPPED;
        for (int tried = 0; set & (set - 1) && tried < game->guess_count; tried++)
            if (brute_allows(brute, set, tried))
                check_dropped(search, brute, set, tried, cap);
    }
    search_free(search);
}

/* The best guess is nearly always tried first, which would hide a wrong drop from the totals. */
static void no_dominated_guess_is_better(void **state) {
    (void)state;
    for_games(0, GAMES, check_dominance);
}

static void check_lie(const Game *game, Value lie, bool after_the_truth) {
    Search *search = search_for(game, (SearchOptions){0}, 0);
    Query query = {.position = search_root(search), .cap = UNCAPPED, .budget = NO_POLICY};
    hb_error error;
    if (after_the_truth)
        assert_int_equal(ask(search, &query, query_job, &error), HB_OK);
    Fact fact = fact_of(query.position.key, UNCAPPED, lie);
    search_hear(search, (Facts){&fact, 1});
    assert_int_equal(ask(search, &query, query_job, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "contradict"));
    search_free(search);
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
        cmocka_unit_test(a_false_fact_stops_the_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
