/* The advisor against the brute force, and stepped by hand through the findings of a slow search.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engine/advice/advisor.h"
#include "engine/system/minmax.h"
#include "support/brute.h"
#include "support/random_game.h"

static hb_error error;
static const Steps START = {0};

typedef struct {
    Brief brief;
    Advisor *advisor;
    Analyser *analyser;
    Errand errand;
} Bench;

static Bench bench_open(const Game *game, int max_depth, bool graded) {
    Bench bench = {.brief = {game, max_depth, graded}};
    assert_int_equal(advisor_create(&bench.brief, &bench.advisor, &error), HB_OK);
    const AnalyserOptions options = {.threads = 1, .memory = 64 << 20};
    assert_int_equal(analyser_create(game, &options, &bench.analyser, &error), HB_OK);
    return bench;
}

static void bench_close(Bench *bench) {
    analyser_free(bench->analyser);
    advisor_free(bench->advisor);
}

static hb_status learn(void *context, Finding finding, hb_error *fault) {
    Bench *bench = context;
    return advisor_learn(bench->advisor, &bench->errand, finding, fault);
}

/* To its end, with no deadline. */
static void run(Bench *bench, Errand errand) {
    bench->errand = errand;
    assert_int_equal(
        errand_run(bench->analyser, &bench->brief, &errand, (Stop){0}, learn, bench, &error),
        HB_OK);
    assert_int_equal(advisor_spend(bench->advisor, &errand, 0, false, &error), HB_OK);
}

static Advice settled_advice(Bench *bench, Steps after, Code held) {
    Advice advice = advisor_advise(bench->advisor, after, held, 0);
    for (; advice.errand.seconds > 0; advice = advisor_advise(bench->advisor, after, held, 0))
        run(bench, advice.errand);
    assert_true(advice.ready);
    return advice;
}

static Grade settled_grade(Bench *bench, Steps after, Code guess, int *searches) {
    for (*searches = 0;; ++*searches) {
        Grade grade;
        Errand errand;
        assert_int_equal(advisor_grade(bench->advisor, after, guess, 6, &grade, &errand, &error),
                         HB_OK);
        if (errand.seconds == 0)
            return grade;
        run(bench, errand);
    }
}

static int least_cap(Brute *brute) {
    int cap = 1;
    while (brute_total(brute, brute_everything(brute), cap) == BRUTE_NONE)
        cap++;
    return cap;
}

static void check_grade(Bench *bench, Brute *brute, Set set, Steps after, int guess) {
    const int left = min_int(queries_left(&bench->brief, after.count), BRUTE_UNCAPPED);
    const Total least = brute_total(brute, set, left);
    const Total within = brute_total_after(brute, set, guess, left);
    const Total total =
        within == BRUTE_NONE ? brute_total_after(brute, set, guess, BRUTE_UNCAPPED) : within;
    if (total == BRUTE_NONE)
        return; /* the brute force does not value a guess that tells nothing */
    int searches = 0;
    const Grade grade = settled_grade(bench, after, bench->brief.game->guesses[guess], &searches);
    assert_int_equal(grade.certainty, EXACTLY);
    assert_int_equal(grade.loss, max_total(total - least, 0));
    assert_int_equal(grade.risky, within == BRUTE_NONE);
}

/* Follows the hints to one secret, and grades each of them and one other guess on the way. */
static void play_by_hints(Bench *bench, Brute *brute, Code secret, unsigned *draws) {
    const Game *game = bench->brief.game;
    Step steps[BRUTE_UNCAPPED];
    Steps after = {steps, 0};
    int promised = UNLIMITED;
    for (Set set = brute_everything(brute); set_size(set) > 1; after.count++) {
        const Proposal hint = settled_advice(bench, after, NO_CODE).best;
        assert_true(hint.proven && !hint.may_overrun);
        assert_in_range(after.count + hint.most_queries, after.count + 1, promised);
        promised = after.count + hint.most_queries;

        int searches = 0;
        const Grade grade = settled_grade(bench, after, hint.guess, &searches);
        assert_true(grade.best == hint.guess && !grade.loss && !searches);
        const int guess = game_find_guess(game, hint.guess);
        const int other = rand_r(draws) % game->guess_count;
        check_grade(bench, brute, set, after, guess);
        if (brute_allows(brute, set, other))
            check_grade(bench, brute, set, after, other);

        steps[after.count] = (Step){hint.guess, score(hint.guess, secret, game->rules)};
        set = brute_part(brute, set, guess, steps[after.count].reply);
    }
}

static void hints_promises_and_grades_agree_with_the_brute_force(void **state) {
    (void)state;
    for (unsigned seed = 0, draws = 1; seed < 300 / THINNING; seed++) {
        Game *game = random_game_of_any_kind(seed);
        Brute *brute = brute_create(game);
        Bench bench = bench_open(game, seed % 2 ? least_cap(brute) : 0, true);
        for (int round = 0; round < 2; round++)
            play_by_hints(&bench, brute, game->secrets[rand_r(&draws) % game->secret_count],
                          &draws);
        bench_close(&bench);
        brute_free(brute);
        game_free(game);
    }
}

static CodeList moves_of(Bench *bench, PolicyRequest request, Figures *figures) {
    PolicyResult result;
    CodeList moves;
    assert_int_equal(analyser_policy(bench->analyser, &request, &result, &error), HB_OK);
    assert_int_equal(policy_moves(result.policy, &moves, &error), HB_OK);
    *figures = policy_figures(result.policy);
    policy_free(result.policy);
    return moves;
}

static void replayed_moves_have_the_figures_of_their_policy(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < 300 / THINNING; seed++) {
        Game *game = random_game_of_any_kind(seed);
        Bench bench = bench_open(game, 0, false);
        Figures figures;
        const CodeList moves =
            moves_of(&bench, (PolicyRequest){.strategy = ENTROPY, .first = NO_CODE}, &figures);
        PlanNode *nodes = NULL;
        if (game->secret_count > 1) {
            assert_int_equal(
                plan_replay(game, START, (Codes){moves.codes, moves.count - 1}, &nodes, &error),
                HB_ERROR);
            assert_int_equal(
                plan_replay(game, START, (Codes){moves.codes, moves.count}, &nodes, &error), HB_OK);
            assert_int_equal(figures_compare(WORST_FIRST, nodes->rest, figures), 0);
        }
        free(nodes);
        free(moves.codes);
        bench_close(&bench);
        game_free(game);
    }
}

/* Gives the advisor an unproven plan, as a search in progress would. Returns its worst. */
static int tell_plan(Bench *bench, Strategy strategy, Code first) {
    Figures figures;
    const CodeList moves =
        moves_of(bench, (PolicyRequest){.strategy = strategy, .first = first}, &figures);
    bench->errand = (Errand){.first = NO_CODE};
    assert_int_equal(learn(bench, (Finding){SOME_PLAN, {moves.codes, moves.count}}, &error), HB_OK);
    free(moves.codes);
    return figures.worst;
}

static Advice advice_after(const Bench *bench, double seconds) {
    return advisor_advise(bench->advisor, START, NO_CODE, seconds);
}

static int open_birthday(void **state) {
    return game_create(&(GameSpec){.preset = "birthday"}, (Game **)state, &error);
}

static int close_birthday(void **state) {
    game_free(*state);
    return 0;
}

static void under_a_cap_only_a_plan_that_keeps_it_is_ready(void **state) {
    const Game *game = *state;
    for (int cap = 0; cap <= 5; cap += 5) {
        Bench bench = bench_open(game, cap, false);
        bench.errand = advice_after(&bench, 0).errand;
        assert_false(advice_after(&bench, 30).ready);
        assert_int_equal(learn(&bench, (Finding){QUICK_GUESS, {game->guesses, 1}}, &error), HB_OK);
        assert_false(advice_after(&bench, 0).ready);
        assert_int_equal(advice_after(&bench, 30).ready, !cap);
        assert_true(tell_plan(&bench, FIRST_POSSIBLE, NO_CODE) > 5);
        assert_int_equal(advice_after(&bench, 30).ready, !cap);
        assert_true(tell_plan(&bench, ENTROPY, NO_CODE) <= 5);
        const Advice advice = advice_after(&bench, 30);
        assert_true(advice.ready && !advice.best.may_overrun && !advice.best.proven);
        bench_close(&bench);
    }
}

static void a_cap_that_is_out_of_reach_is_admitted(void **state) {
    for (int is_proven = 0; is_proven < 2; is_proven++) {
        Bench bench = bench_open(*state, 2, false);
        const Errand errand = advice_after(&bench, 0).errand;
        tell_plan(&bench, ENTROPY, NO_CODE);
        assert_false(advice_after(&bench, 30).ready);
        assert_int_equal(is_proven ? learn(&bench, (Finding){.kind = CAP_HOPELESS}, &error)
                                   : advisor_spend(bench.advisor, &errand, 1, false, &error),
                         HB_OK);
        const Advice advice = advice_after(&bench, 30);
        assert_true(advice.ready && advice.best.may_overrun && !advice.best.most_queries);
        bench_close(&bench);
    }
}

static void a_held_guess_keeps_its_promise_whatever_is_found_later(void **state) {
    const Game *game = *state;
    Bench bench = bench_open(game, 0, false);
    const Code held = game->guesses[0];
    const int promised = tell_plan(&bench, ENTROPY, held);
    assert_true(tell_plan(&bench, FIRST_POSSIBLE, held) > promised);
    run(&bench, advice_after(&bench, 0).errand);
    const Advice advice = advisor_advise(bench.advisor, START, held, 0);
    assert_true(advice.best.proven && advice.best.guess != held && advice.errand.first == held);
    assert_true(!advice.held.proven && advice.held.most_queries == promised);
    bench_close(&bench);
}

static void searches_that_find_nothing_use_up_the_time_of_a_grade(void **state) {
    const Game *game = *state;
    Bench bench = bench_open(game, 0, true);
    Grade grade;
    Errand errand;
    double allowed = 0;
    do {
        assert_int_equal(
            advisor_grade(bench.advisor, START, game->guesses[0], 6, &grade, &errand, &error),
            HB_OK);
        assert_int_equal(advisor_spend(bench.advisor, &errand, 0, false, &error), HB_OK);
        allowed += errand.seconds;
    } while (errand.seconds > 0 && allowed < 100);
    assert_true(allowed == 6 && grade.certainty == UNKNOWN);
    bench_close(&bench);
}

#define BIRTHDAY_TEST(test) cmocka_unit_test_setup_teardown(test, open_birthday, close_birthday)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hints_promises_and_grades_agree_with_the_brute_force),
        cmocka_unit_test(replayed_moves_have_the_figures_of_their_policy),
        BIRTHDAY_TEST(under_a_cap_only_a_plan_that_keeps_it_is_ready),
        BIRTHDAY_TEST(a_cap_that_is_out_of_reach_is_admitted),
        BIRTHDAY_TEST(a_held_guess_keeps_its_promise_whatever_is_found_later),
        BIRTHDAY_TEST(searches_that_find_nothing_use_up_the_time_of_a_grade)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
