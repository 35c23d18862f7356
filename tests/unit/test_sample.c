/* Advice from a sample of a large game, against the whole of it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engine/analyser/analyser.h"
#include "engine/game/restriction.h"
#include "engine/game/sample.h"
#include "engine/policy/verify.h"
#include "engine/system/array.h"
#include "engine/system/minmax.h"
#include "support/random_game.h"

static bool is_within(const Code *some, int count, const Code *all, int all_count) {
    for (int i = 0; i < count; i++)
        if (code_find(all, all_count, some[i]) < 0 || (i && some[i - 1] >= some[i]))
            return false;
    return true;
}

static void a_sample_is_a_part_of_its_position(void **state) {
    (void)state;
    int whole = 0;
    for (unsigned seed = 0, draws = 1; seed < 600; seed++) {
        Game *game = random_game_of_any_kind(seed);
        const Code asked = game->guesses[rand_r(&draws) % game->guess_count];
        const Step step = {asked, score(asked, game->secrets[0], game->rules)};
        const int count = rand_r(&draws) % 2;
        Game *rest = NULL;
        hb_error error;
        assert_int_equal(game_after(game, &step, count, &rest, &error), HB_OK);
        const SampleRequest request = {1 + rand_r(&draws) % 20, 1 + rand_r(&draws) % 40,
                                       rest->guesses[rand_r(&draws) % rest->guess_count]};
        Sample sample;
        assert_int_equal(game_sample(game, &step, count, request, &sample, &error), HB_OK);
        const Game *small = sample.game;
        assert_int_equal(sample.fitting, rest->secret_count);
        assert_int_equal(small->secret_count, min_int(rest->secret_count, request.secrets));
        assert_true(
            is_within(small->secrets, small->secret_count, rest->secrets, rest->secret_count));
        assert_true(
            is_within(small->guesses, small->guess_count, rest->guesses, rest->guess_count));
        assert_true(game_find_guess(small, request.wanted) >= 0 ||
                    (game->restriction == ONLY_POSSIBLE && !sample.is_whole));
        for (int i = 0; i < small->secret_count; i++)
            assert_int_equal(game_weight(small, i),
                             game_weight(game, game_find_secret(game, small->secrets[i])));
        assert_true(!sample.is_whole || (small->secret_count == rest->secret_count &&
                                         small->guess_count == rest->guess_count));
        whole += sample.is_whole;
        game_free(sample.game);
        game_free(rest);
        game_free(game);
    }
    assert_in_range(whole, 60, 540);
}

typedef struct {
    const Game *game;
    Analyser *sampling;
    Analyser *whole;
    int sampled;
    int proven;
} Case;

static void compare_policies(Case *c, Steps after, const Game *rest) {
    const PolicyRequest request = {OPTIMAL_AVERAGE, NO_CODE, .after = after};
    PolicyResult advice;
    PolicyResult truth;
    hb_error error;
    const hb_status status = analyser_policy(c->sampling, &request, &advice, &error);
    assert_int_equal(status, advice.sampled ? HB_TIMEOUT : HB_OK);
    assert_int_equal(advice.proven, !advice.sampled);
    assert_int_equal(policy_verify(rest, advice.policy, NULL, &error), HB_OK);
    assert_int_equal(analyser_policy(c->whole, &request, &truth, &error), HB_OK);
    assert_true(advice.lower_bound <= truth.lower_bound);
    const int order =
        figures_compare(TOTAL_FIRST, policy_figures(advice.policy), policy_figures(truth.policy));
    assert_true(advice.proven ? order == 0 : order >= 0);
    c->sampled += advice.sampled;
    c->proven += advice.proven;
    policy_free(advice.policy);
    policy_free(truth.policy);
}

/* Plays quick guesses, and compares the policies once few secrets are left. */
static void play_against(Case *c, Code secret) {
    enum { MOST_STEPS = 20, FEW = 24 };
    Step steps[MOST_STEPS];
    for (int count = 0, left = c->game->secret_count; left > 1; count++) {
        assert_true(count < MOST_STEPS);
        Code guess = NO_CODE;
        hb_error error;
        assert_int_equal(analyser_quick_guess(c->sampling, (Steps){steps, count}, &guess, &error),
                         HB_OK);
        assert_true(game_find_guess(c->game, guess) >= 0 &&
                    game_allows(c->game, steps, count, guess));
        steps[count] = (Step){guess, score(guess, secret, c->game->rules)};
        Game *rest = NULL;
        assert_int_equal(game_after(c->game, steps, count + 1, &rest, &error), HB_OK);
        assert_true(rest->secret_count < left);
        left = rest->secret_count;
        if (left > 1 && left <= FEW)
            compare_policies(c, (Steps){steps, count + 1}, rest);
        game_free(rest);
    }
}

static void advice_is_legal_and_proven_only_if_best(void **state) {
    (void)state;
    static const GameSpec SPECS[] = {
        {.preset = "mastermind", .length = 7, .symbols = 6},
        {.preset = "mastermind", .length = 4, .symbols = 23, .replies = "places", .hard = true},
        {.preset = "bulls-cows", .length = 9, .symbols = 9, .pool = "possible"}};
    Case c = {0};
    for (unsigned i = 0, seed = 1; i < COUNT_OF(SPECS); i++) {
        Game *game = NULL;
        hb_error error;
        assert_int_equal(game_create(&SPECS[i], &game, &error), HB_OK);
        c.game = game;
        AnalyserOptions options = {.threads = 1};
        assert_int_equal(analyser_create(game, &options, &c.whole, &error), HB_OK);
        options.sampling = true;
        assert_int_equal(analyser_create(game, &options, &c.sampling, &error), HB_OK);
        for (int round = 0; round < 4; round++)
            play_against(&c, game->secrets[rand_r(&seed) % game->secret_count]);
        analyser_free(c.sampling);
        analyser_free(c.whole);
        game_free(game);
    }
    assert_true(c.sampled && c.proven);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sample_is_a_part_of_its_position),
                                       cmocka_unit_test(advice_is_legal_and_proven_only_if_best)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
