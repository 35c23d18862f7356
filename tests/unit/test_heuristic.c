#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "policy/heuristic.h"
#include "policy/verify.h"
#include "support/lists.h"

/* The rules word for word; less is better. */
static double plain_cost(Strategy strategy, const Game *position, Code guess) {
    int sizes[MAX_REPLIES] = {0};
    for (int i = 0; i < position->secret_count; i++)
        sizes[score(guess, position->secrets[i], position->rules)]++;
    double cost = 0;
    for (int reply = 0; reply < MAX_REPLIES; reply++) {
        double size = sizes[reply];
        double share = size / position->secret_count;
        if (size == 0)
            continue;
        if (strategy == MINIMAX)
            cost = fmax(cost, size);
        else if (strategy == EXPECTED_SIZE)
            cost += size * size;
        else if (strategy == ENTROPY)
            cost += share * log2(share);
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
            heuristic_policy(game, strategy, first, threads, &(Stop){0}, &policy, &error), HB_OK);
        assert_int_equal(policy_verify(game, policy, NULL, &error), HB_OK);
        for (int i = 0; i < policy->count; i += 1 + policy->count / 8)
            assert_follows_rule(game, strategy, first, &policy->plays[i]);
        policy_free(policy);
        checked++;
    }
    return checked;
}

static void guesses_follow_the_rules_in_random_games(void **state) {
    (void)state;
    static const char *const POOLS[] = {"secrets", "possible", NULL};
    unsigned seed = 3;
    int checked = 0;
    for (int round = 0; round < 72; round++) {
        int length = 1 + round % MAX_LENGTH;
        const char *pool = POOLS[round / 6 % 3];
        CodeList secrets = random_list(&seed, round % 7 ? 1 + round : 300, length, 5);
        CodeList guesses = random_list(&seed, 300, length, 6);
        GameSpec spec = {.secret_list = &secrets,
                         .pool = pool,
                         .guess_list = pool ? NULL : &guesses,
                         .goal = round / 18 % 2 ? "hit" : "identify"};
        Game *game = NULL;
        hb_error error;
        if (game_create(&spec, &game, &error) == HB_OK)
            checked +=
                check_every_rule(game, round % 5 ? NO_CODE : game->guesses[0], 1 + round % 2);
        game_free(game);
        free(secrets.codes);
        free(guesses.codes);
    }
    assert_true(checked > 250);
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
        assert_int_equal(heuristic_policy(game, ENTROPY, NO_CODE, 2, &stops[i], &policy, &error),
                         HB_TIMEOUT);
        assert_null(policy);
    }
    game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guesses_follow_the_rules_in_random_games),
        cmocka_unit_test(a_stop_leaves_no_policy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
