#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/analyser/state.h"
#include "engine/policy/screen.h"
#include "engine/policy/verify.h"
#include "engine/system/array.h"
#include "support/heuristics.h"
#include "support/lists.h"
#include "support/random_game.h"

/* The rules word for word; less is better. */
static double plain_cost(Strategy strategy, const Game *position, Code guess) {
    const int replies = reply_win(position->rules) + 1;
    double sizes[MAX_REPLIES];
    for (int reply = 0; reply < replies; reply++)
        sizes[reply] = 0;
    double whole = 0;
    bool tells = position->secret_count == 1;
    const Reply first = score(guess, position->secrets[0], position->rules);
    for (int i = 0; i < position->secret_count; i++) {
        const Reply reply = score(guess, position->secrets[i], position->rules);
        const double weight = strategy == MOST_PARTS ? 1 : (double)game_weight(position, i);
        sizes[reply] += weight;
        whole += weight;
        tells |= reply != first;
    }
    double cost = tells ? 0 : INFINITY;
    for (int reply = 0; reply < replies; reply++) {
        double size = sizes[reply];
        if (size == 0)
            continue;
        if (strategy == MINIMAX)
            cost = fmax(cost, size);
        else if (strategy == EXPECTED_SIZE)
            cost += size * size;
        else if (strategy == ENTROPY)
            cost += size / whole * log2(size / whole);
        else
            cost--;
    }
    return cost;
}

static Code plain_choice(Strategy strategy, const Game *position) {
    if (strategy == FIRST_POSSIBLE)
        return position->secrets[0];
    double least = INFINITY;
    for (int i = 0; i < position->guess_count; i++)
        least = fmin(least, plain_cost(strategy, position, position->guesses[i]));
    Code lowest = NO_CODE;
    for (int i = 0; i < position->guess_count; i++) {
        Code guess = position->guesses[i];
        if (plain_cost(strategy, position, guess) > least + 1e-9)
            continue;
        if (code_find(position->secrets, position->secret_count, guess) >= 0)
            return guess;
        if (lowest == NO_CODE)
            lowest = guess;
    }
    return lowest;
}

static void assert_follows_rule(const Game *game, Strategy strategy, Code first, const Play *play) {
    hb_error error;
    for (int depth = 0; depth < play->depth; depth++) {
        Game *position = NULL;
        assert_int_equal(game_after(game, play->steps, depth, &position, &error), HB_OK);
        assert_true(game->goal == GOAL_HIT || position->secret_count > 1);
        bool forced = depth == 0 && first != NO_CODE;
        assert_int_equal(play->steps[depth].guess,
                         forced ? first : plain_choice(strategy, position));
        game_free(position);
    }
}

/* Returns how many policies it checked. */
static int check_every_rule(const Game *game, Code first, int threads) {
    int checked = 0;
    for (Strategy strategy = MINIMAX; strategy <= FIRST_POSSIBLE; strategy++) {
        hb_error error;
        Policy *policy = NULL;
        if (strategy_check(strategy, game, &error))
            continue;
        assert_int_equal(
            play_heuristic(game, strategy, first, threads, &(Stop){0}, &policy, &error), HB_OK);
        assert_int_equal(policy_verify(game, policy, NULL, &error), HB_OK);
        for (int i = 0; i < policy->count; i += 1 + policy->count / 8)
            assert_follows_rule(game, strategy, first, &policy->plays[i]);
        policy_free(policy);
        checked++;
    }
    return checked;
}

/* Flat, steep, or mostly 0. */
static void weigh(Game *game, unsigned *seed) {
    Total *weights = calloc(game->secret_count, sizeof *weights);
    const int kind = rand_r(seed) % 3;
    for (int i = 0; i < game->secret_count; i++)
        weights[i] = kind == 0   ? 1 + rand_r(seed) % 4
                     : kind == 1 ? 1 << rand_r(seed) % 16
                                 : i == 0 || rand_r(seed) % 4 == 0;
    hb_error error;
    assert_int_equal(game_set_weights(game, weights, &error), HB_OK);
    free(weights);
}

/* NULL if it has no policy. */
static Game *game_for_round(int round, unsigned *seed) {
    static const char *const POOLS[] = {"secrets", "possible", NULL};
    static const char *const REPLIES[] = {"counts", "hits", "places"};
    const int length = round % 7 ? 1 + round % 6 : 7 + round % 2;
    const char *pool = POOLS[round / 6 % 3];
    CodeList secrets = random_list(seed, round % 13 ? 1 + round % 71 : 300, length, 5);
    CodeList guesses = random_list(seed, 300, length, 6);
    GameSpec spec = {.secret_list = &secrets,
                     .pool = pool,
                     .guess_list = pool ? NULL : &guesses,
                     .replies = REPLIES[round / 36 % 3],
                     .goal = round / 18 % 2 ? "hit" : "identify"};
    spec.hard = round % 4 == 1 && strcmp(spec.replies, "places") == 0;
    spec.consistent = round % 4 == 3 && strcmp(spec.goal, "hit") == 0;
    Game *game = NULL;
    hb_error error;
    if (game_create(&spec, &game, &error) == HB_OK && rand_r(seed) % 2)
        weigh(game, seed);
    free(secrets.codes);
    free(guesses.codes);
    return game;
}

static void guesses_follow_the_rules_in_random_games(void **state) {
    (void)state;
    unsigned seed = 3;
    int checked = 0;
    for (int round = 0; round < 108; round++) {
        Game *game = game_for_round(round, &seed);
        if (game)
            checked +=
                check_every_rule(game, round % 5 ? NO_CODE : game->guesses[0], 1 + round % 2);
        game_free(game);
    }
    assert_true(checked > 400);
}

/* Only a position of over a thousand secrets is rated by classes of guesses. */
static void symmetry_changes_no_choice(void **state) {
    (void)state;
    for (ReplyKind replies = 0; replies <= REPLIES_PLACES; replies++) {
        Game *game = NULL;
        hb_error error;
        const GameSpec spec = {.preset = "mastermind",
                               .length = 3,
                               .symbols = 11,
                               .no_leading_zero = true,
                               .replies = replies_name(replies)};
        assert_int_equal(game_create(&spec, &game, &error), HB_OK);
        Policy *policy = NULL;
        const Strategy strategy = MINIMAX + (int)replies;
        assert_int_equal(play_heuristic(game, strategy, NO_CODE, 2, &(Stop){0}, &policy, &error),
                         HB_OK);
        assert_int_equal(policy->plays->steps->guess, plain_choice(strategy, game));
        policy_free(policy);
        game_free(game);
    }
}

/* With an `effort` of 0 it rates every guess. */
static Policy *play_entropy(const Game *game, Code first, long long effort, int threads) {
    Analyser *analyser = NULL;
    Policy *policy = NULL;
    hb_error error;
    assert_int_equal(
        analyser_create(game, &(AnalyserOptions){.threads = threads}, &analyser, &error), HB_OK);
    assert_int_equal(analyser_heuristic(analyser, &(PolicyRequest){ENTROPY, .first = first}, effort,
                                        (Stop){0}, &policy, &error),
                     HB_OK);
    analyser_free(analyser);
    return policy;
}

static void check_shortlists(const Game *game, Code first, long long effort) {
    Policy *alone = play_entropy(game, first, effort, 1);
    Policy *shared = play_entropy(game, first, effort, 2);
    hb_error error;
    assert_int_equal(policy_verify(game, alone, NULL, &error), HB_OK);
    assert_true(first == NO_CODE || !alone->plays->depth || alone->plays->steps->guess == first);
    for (int i = 0; i < alone->count; i++) {
        assert_int_equal(alone->plays[i].depth, shared->plays[i].depth);
        for (int step = 0; step < alone->plays[i].depth; step++)
            assert_true(step_equal(alone->plays[i].steps[step], shared->plays[i].steps[step]));
    }
    policy_free(alone);
    policy_free(shared);
}

static void shortlists_give_one_legal_policy_on_any_threads(void **state) {
    (void)state;
    unsigned seed = 6;
    int checked = 0;
    for (int round = 0; round < 324 / THINNING; round++) {
        Game *game = round % 3 == 2 ? random_game_of_any_kind(round)
                                    : game_for_round(rand_r(&seed) % 1404, &seed);
        if (game)
            check_shortlists(game, round % 5 ? NO_CODE : game->guesses[0], 1 << round % 17);
        checked += game != NULL;
        game_free(game);
    }
    assert_true(checked > 250 / THINNING);
}

/* These are large enough for heats, and for a screening of only some of the guesses. */
static void shortlists_come_near_entropy_in_large_games(void **state) {
    (void)state;
    static const GameSpec SPECS[] = {
        {.preset = "mastermind", .length = 4, .symbols = 8},
        {.preset = "mastermind", .length = 6, .symbols = 4, .replies = "places"},
        {.preset = "mastermind", .length = 3, .symbols = 13, .replies = "places", .hard = true},
        {.preset = "mastermind", .length = 5, .symbols = 5, .replies = "hits", .goal = "identify"},
        {.preset = "bulls-cows", .symbols = 9, .pool = "all", .consistent = true},
        {.preset = "bulls-cows", .symbols = 9, .pool = "possible"}};
    unsigned seed = 7;
    for (int i = 0; i < COUNT_OF(SPECS); i++) {
        Game *game = NULL;
        hb_error error;
        assert_int_equal(game_create(&SPECS[i], &game, &error), HB_OK);
        Policy *full = play_entropy(game, NO_CODE, 0, 1);
        Policy *quick = play_entropy(game, NO_CODE, 2000, 1);
        assert_true(100 * policy_total(quick) <= 103 * policy_total(full));
        assert_true(policy_worst(quick) <= policy_worst(full) + 1);
        check_shortlists(game, NO_CODE, 2000);
        weigh(game, &seed);
        check_shortlists(game, NO_CODE, 1 << 3 * i);
        policy_free(full);
        policy_free(quick);
        game_free(game);
    }
}

/* Of 1,000 guesses, only one has a symbol of the secrets. */
static void a_shortlist_that_misses_every_telling_guess_gives_way(void **state) {
    (void)state;
    Code secrets[2];
    Code guesses[1000];
    for (int i = 0; i < COUNT_OF(guesses); i++)
        guesses[i] = code_with(1 + i / 30, 0) | code_with(2 + i % 30, 1) | code_with(2, 2);
    guesses[0] = code_with(2, 1) | code_with(2, 2);
    for (int i = 0; i < COUNT_OF(secrets); i++)
        secrets[i] = code_with(35 * i, 0) | code_with(35, 1) | code_with(35, 2);
    const GameSpec spec = {.secret_list = &(CodeList){secrets, COUNT_OF(secrets), 3},
                           .guess_list = &(CodeList){guesses, COUNT_OF(guesses), 3},
                           .goal = "identify"};
    Game *game = NULL;
    hb_error error;
    assert_int_equal(game_create(&spec, &game, &error), HB_OK);
    Policy *policy = play_entropy(game, NO_CODE, 1, 1);
    assert_true(policy->plays->steps->guess == guesses[0]);
    policy_free(policy);
    game_free(game);
}

/* Its work covers every guess of a game this small, and under identify a hit has no favour. */
static void a_quick_guess_in_a_small_game_has_the_most_entropy(void **state) {
    (void)state;
    unsigned seed = 4;
    for (int round = 0; round < 108; round++) {
        Game *game = game_for_round(round, &seed);
        Code guess = NO_CODE;
        hb_error error;
        if (game && game->goal == GOAL_IDENTIFY && game->secret_count > 1 &&
            game->secret_count <= MOST_SCREENED) {
            Analyser *analyser = NULL;
            assert_int_equal(analyser_create(game, &(AnalyserOptions){0}, &analyser, &error),
                             HB_OK);
            assert_int_equal(analyser_quick_guess(analyser, (Steps){0}, &guess, &error), HB_OK);
            analyser_free(analyser);
            assert_true(plain_cost(ENTROPY, game, guess) <=
                        plain_cost(ENTROPY, game, plain_choice(ENTROPY, game)) + 1e-9);
        }
        game_free(game);
    }
}

static void equal_weights_change_no_guess(void **state) {
    (void)state;
    Game *games[2];
    Total weights[130];
    hb_error error;
    for (int i = 0; i < COUNT_OF(weights); i++)
        weights[i] = MAX_TOTAL_WEIGHT / COUNT_OF(weights);
    for (int i = 0; i < 2; i++)
        assert_int_equal(game_create(&(GameSpec){0}, &games[i], &error), HB_OK);
    assert_int_equal(game_set_weights(games[1], weights, &error), HB_OK);
    for (Strategy strategy = MINIMAX; strategy <= MOST_PARTS; strategy++) {
        Policy *policies[2];
        for (int i = 0; i < 2; i++)
            assert_int_equal(
                play_heuristic(games[i], strategy, NO_CODE, 1, &(Stop){0}, &policies[i], &error),
                HB_OK);
        assert_int_equal(policy_total(policies[1]), policy_total(policies[0]) * weights[0]);
        for (int i = 0; i < COUNT_OF(weights); i++)
            for (int step = 0; step < policies[0]->plays[i].depth; step++)
                assert_int_equal(policies[0]->plays[i].steps[step].guess,
                                 policies[1]->plays[i].steps[step].guess);
        policy_free(policies[0]);
        policy_free(policies[1]);
    }
    game_free(games[0]);
    game_free(games[1]);
}

static hb_status fill_table(const Game *game, Stop stop, const OpeningsRequest *request,
                            HeuristicTable *table) {
    Analyser *analyser = NULL;
    hb_error error;
    assert_int_equal(
        analyser_create(game, &(AnalyserOptions){.threads = 2, .stop = stop}, &analyser, &error),
        HB_OK);
    const hb_status status = analyser_heuristics(analyser, request, table, &error);
    analyser_free(analyser);
    return status;
}

/* Checks every `step`th row. */
static void check_table(const Game *game, const OpeningsRequest *request, int step) {
    HeuristicTable table;
    hb_error error;
    assert_int_equal(fill_table(game, (Stop){0}, request, &table), HB_OK);
    assert_int_equal(table.count, 4 * (request->firsts ? request->first_count : game->guess_count));
    for (const HeuristicRow *row = table.rows; row < table.rows + table.count; row += step) {
        Policy *policy = NULL;
        assert_int_equal(
            play_heuristic(game, row->strategy, row->guess, 1, &(Stop){0}, &policy, &error), HB_OK);
        assert_int_equal(row->worst, policy_worst(policy));
        assert_int_equal(row->total, policy_total(policy));
        policy_free(policy);
    }
    free(table.rows);
}

static void the_table_has_the_figures_of_each_policy(void **state) {
    (void)state;
    unsigned seed = 5;
    for (int round = 0; round < 108; round += 5) {
        Game *game = game_for_round(round, &seed);
        if (game)
            check_table(game, &(OpeningsRequest){.firsts = game->guesses, .first_count = 1}, 1);
        game_free(game);
    }
    /* Openings that are alike by symmetry, under weights that keep all of it, some or none. */
    for (int round = 0; round < 24; round++) {
        const GameSpec spec = {.preset = round % 5 ? "mastermind" : "bulls-cows",
                               .length = 3,
                               .symbols = 4,
                               .pool = round % 7 ? "all" : "possible",
                               .hard = round % 6 == 2,
                               .consistent = round % 5 == 0,
                               .replies = replies_name(round % 3),
                               .goal = round / 3 % 2 ? "hit" : "identify"};
        Game *game = NULL;
        hb_error error;
        assert_int_equal(game_create(&spec, &game, &error), HB_OK);
        Total weights[64];
        for (int i = 0; i < game->secret_count; i++)
            weights[i] = round < 12 ? 1 + 9 * code_has_repeat(game->secrets[i], 3)
                                    : code_symbol(game->secrets[i], 0);
        if (round >= 6 && round < 18)
            assert_int_equal(game_set_weights(game, weights, &error), HB_OK);
        if (round >= 21)
            weigh(game, &seed);
        check_table(game, &(OpeningsRequest){0}, 2);
        game_free(game);
    }
}

static void a_stop_leaves_no_policy(void **state) {
    (void)state;
    Game *game = NULL;
    Policy *policy = NULL;
    hb_error error;
    const atomic_int interrupts = 1;
    assert_int_equal(game_create(&(GameSpec){.preset = "mastermind", .symbols = 16}, &game, &error),
                     HB_OK);
    const Stop stops[] = {{.interrupts = &interrupts}, {.deadline = clock_now() + 0.05}};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(play_heuristic(game, ENTROPY, NO_CODE, 2, &stops[i], &policy, &error),
                         HB_TIMEOUT);
        assert_null(policy);
        HeuristicTable table;
        assert_int_equal(fill_table(game, stops[i], &(OpeningsRequest){0}, &table), HB_TIMEOUT);
        assert_null(table.rows);
    }
    game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guesses_follow_the_rules_in_random_games),
        cmocka_unit_test(symmetry_changes_no_choice),
        cmocka_unit_test(shortlists_give_one_legal_policy_on_any_threads),
        cmocka_unit_test(shortlists_come_near_entropy_in_large_games),
        cmocka_unit_test(a_shortlist_that_misses_every_telling_guess_gives_way),
        cmocka_unit_test(a_quick_guess_in_a_small_game_has_the_most_entropy),
        cmocka_unit_test(equal_weights_change_no_guess),
        cmocka_unit_test(the_table_has_the_figures_of_each_policy),
        cmocka_unit_test(a_stop_leaves_no_policy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
