/* What the threads of a search share. The games are too large for the brute force, so that threads
 * really meet in them, and one thread is the reference. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engine/search/sharing/commons.h"
#include "engine/search/sharing/obligation.h"
#include "engine/search/sieve/sieve.h"
#include "engine/system/array.h"
#include "engine/system/system.h"
#include "support/random_game.h"
#include "support/rig.h"

enum { THREADS = 6, ROUNDS = 1 + 7 / THINNING };

static const GameSpec SPECS[] = {
    {"mastermind", .length = 4, .symbols = 4},
    {"mastermind", .goal = "identify", .length = 3, .symbols = 6},
    {"bulls-cows", .length = 4, .symbols = 6},
    {"mastermind", .replies = "places", .length = 4, .symbols = 4},
    {"mastermind", .replies = "places", .length = 4, .symbols = 4, .hard = true},
    {"mastermind", .length = 3, .symbols = 6, .consistent = true}};

static Game *game_of(const GameSpec *spec) {
    Game *game = NULL;
    hb_error error;
    assert_int_equal(game_create(spec, &game, &error), HB_OK);
    return game;
}

/* So that the threads interleave, however few the cores are. */
static bool give_way(void *context, int thread) {
    (void)context;
    (void)thread;
    thread_yield();
    return false;
}

typedef struct {
    const Position *start;
    int cap;
    Choice choice;
} Choosing;

static void choose_task(Worker *worker, void *context, int task) {
    (void)task;
    Choosing *choosing = context;
    Choice choice = {solve(worker, choosing->start, choosing->cap, NO_POLICY), NO_GUESS};
    if (choice.value.exact)
        choose(worker, choosing->start, choosing->cap, &choice);
    if (task_finish(worker))
        choosing->choice = choice;
}

static Choice choice_on(int threads, const Game *game, int cap, unsigned seed) {
    Tuning tuning = DEFAULT_TUNING;
    const Tuning drawn = random_tuning(seed);
    tuning.shared_size = 2 * drawn.shared_size;
    tuning.piece_vectors = drawn.piece_vectors;
    tuning.sorting_rows = drawn.sorting_rows;
    tuning.sorting_scans = drawn.sorting_scans;
    tuning.watch_bits = 10;
    Rig rig = rig_open(game, NULL, seed % 3,
                       (SearchOptions){threads, .table_bytes = (size_t)threads << (14 + seed % 8),
                                       .tuning = &tuning, .watch = give_way});
    const size_t table_bytes = rig.worker->table_bytes_left;
    Choosing choosing = {&rig.start, .cap = cap};
    hb_error error;
    assert_int_equal(search_run(rig.search, rig.start.key, 1, choose_task, &choosing, &error),
                     HB_OK);
    for (const Worker *worker = rig.worker; worker < rig.worker + threads; worker++) {
        assert_int_equal(worker->table_bytes_left, table_bytes);
        assert_null(worker->obligation);
        assert_null(worker->answered);
    }
    for (int i = 0; i < SHELVES; i++)
        assert_null(rig.search->shelves[i].first);
    rig_close(&rig);
    return choosing.choice;
}

static void a_team_chooses_as_one_thread_does(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < ROUNDS * (unsigned)COUNT_OF(SPECS); seed++) {
        Game *game = game_of(&SPECS[seed % COUNT_OF(SPECS)]);
        const unsigned round = seed / COUNT_OF(SPECS);
        const int cap = round % 3 ? 3 + (int)(round % 3) : UNCAPPED;
        const Choice alone = choice_on(1, game, cap, 0);
        const Choice together = choice_on(THREADS, game, cap, seed + round);
        assert_int_equal(together.value.total, alone.value.total);
        assert_int_equal(together.value.depth, alone.value.depth);
        assert_int_equal(together.guess, alone.guess);
        game_free(game);
    }
}

static void check_pieces(const Game *game, Total slack) {
    Rig rig = rig_open(game, NULL, true, (SearchOptions){.threads = 2});
    rig.search->tuning.piece_vectors = 1;
    Worker *worker = rig.worker;
    Candidates whole = {.items = calloc(game->guess_count, sizeof(Candidate))};
    Candidates pieced = {.items = calloc(game->guess_count, sizeof(Candidate))};
    const Survey survey = survey_of(worker, &rig.start, UNCAPPED, NO_POLICY);
    const Replies replies = worker_replies(worker, &rig.start, game->guess_count / 2);
    const Total budget = price_of(worker, &rig.start, &survey, replies).bound + slack;
    sieve_survey_within(worker, &rig.start, &survey, budget, ALL_COLUMNS, &whole);
    sieve_survey(worker, &rig.start, &survey, budget, &pieced);
    assert_true(whole.count > 0);
    assert_int_equal(pieced.count, whole.count);
    assert_int_equal(pieced.others, whole.others);
    for (int i = 0; i < whole.count; i++) {
        assert_int_equal(pieced.items[i].column, whole.items[i].column);
        assert_int_equal(pieced.items[i].bound, whole.items[i].bound);
    }
    free(whole.items);
    free(pieced.items);
    rig_close(&rig);
}

static void a_survey_in_pieces_gives_the_same_list(void **state) {
    (void)state;
    Game *game = game_of(&(GameSpec){"mastermind", .replies = "places", .length = 4, .symbols = 4});
    check_pieces(game, 1);
    check_pieces(game, 1000);
    Total weights[256];
    for (int i = 0; i < COUNT_OF(weights); i++)
        weights[i] = 1 + i % 7;
    hb_error error;
    assert_int_equal(game_set_weights(game, weights, &error), HB_OK);
    check_pieces(game, 1);
    check_pieces(game, 1000);
    game_free(game);
}

static void an_answer_stops_only_the_work_beneath_it(void **state) {
    (void)state;
    Game *game = game_of(SPECS);
    Rig rig = rig_open(game, NULL, false, (SearchOptions){.threads = 2});
    Worker *worker = rig.worker;
    atomic_bool done = false;
    worker->task_done = &done;
    Obligation obligations[3];
    for (int i = 0; i < COUNT_OF(obligations); i++)
        obligation_begin(&obligations[i], worker, fingerprint_of_number(i + 1), UNCAPPED, 100);

    worker_learn(worker + 1, fact_of(obligations[1].key, UNCAPPED, at_least(99)), 0, false);
    worker_watch(worker);
    assert_false(must_stop(worker));

    worker_learn(worker + 1, fact_of(obligations[1].key, UNCAPPED, at_least(100)), 0, false);
    worker_watch(worker);
    assert_int_equal(obligation_end(&obligations[2], worker, at_least(7)).total, 7);
    assert_true(must_stop(worker));
    assert_int_equal(obligation_end(&obligations[1], worker, at_least(50)).total, 100);
    assert_false(must_stop(worker));
    rig_close(&rig);
    game_free(game);
}

static void the_last_to_leave_frees_the_first_offer(void **state) {
    (void)state;
    Game *game = game_of(SPECS);
    Rig rig = rig_open(game, NULL, false, (SearchOptions){.threads = 2});
    const Fingerprint key = fingerprint_of_number(1);
    int things[2];
    Common *one = common_join(rig.worker, key);
    Common *other = common_join(rig.worker + 1, key);
    Common *on_same_shelf = common_join(rig.worker, (Fingerprint){key.low, key.high + 1});
    assert_true(common_claim(one));
    assert_false(common_claim(other));
    assert_ptr_equal(common_offer(one, &things[0]), &things[0]);
    assert_ptr_equal(common_offer(other, &things[1]), &things[0]);
    assert_null(common_thing(on_same_shelf));
    assert_null(common_leave(rig.worker, one));
    assert_ptr_equal(common_leave(rig.worker + 1, other), &things[0]);
    assert_null(common_leave(rig.worker, on_same_shelf));
    rig_close(&rig);
    game_free(game);
}

enum { FACTS = 40000 };

static void store_number(void *cache, int number, int thread) {
    (void)thread;
    cache_store(cache, fact_of(fingerprint_of_number(number + 1), UNCAPPED, at_least(number + 1)));
}

static int count_kept(Cache *cache) {
    int kept = 0;
    for (int number = 1; number <= FACTS; number++) {
        const Fact fact = cache_find(cache, fingerprint_of_number(number), UNCAPPED);
        assert_true(fact.kind == FACT_NONE || fact.total == number);
        kept += fact.kind != FACT_NONE;
    }
    return kept;
}

/* A full bucket forgets. Many are full if the system holds up a thread that is moving facts, so
 * after a team only the truth of what is left is certain, and that the cache can still grow. */
static void a_growing_cache_keeps_most_facts(void **state) {
    (void)state;
    Tuning tuning = DEFAULT_TUNING;
    tuning.first_bucket_bits = tuning.growth_stretch_bits = tuning.sampling_bits = 2;
    const atomic_bool halted = false;
    for (int threads = 1; threads <= THREADS; threads += THREADS - 1) {
        Cache *cache = cache_create(64 << 20, &tuning, &halted);
        assert_non_null(cache);
        threads_for(threads, FACTS, store_number, cache);
        count_kept(cache);
        if (threads > 1)
            threads_for(1, FACTS, store_number, cache);
        assert_true(count_kept(cache) > FACTS / 4 * 3);
        cache_free(cache);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_team_chooses_as_one_thread_does),
                                       cmocka_unit_test(a_survey_in_pieces_gives_the_same_list),
                                       cmocka_unit_test(an_answer_stops_only_the_work_beneath_it),
                                       cmocka_unit_test(the_last_to_leave_frees_the_first_offer),
                                       cmocka_unit_test(a_growing_cache_keeps_most_facts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
