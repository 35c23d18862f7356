/* Policies and every column of the tables, against a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/analyser/timed.h"
#include "engine/policy/verify.h"
#include "support/brute.h"
#include "support/random_game.h"

/* In the least memory, few of the games have a table of all their replies. */
enum { GAMES = 200 / THINNING, LEAST_MEMORY = 8 << 10 };

typedef struct {
    Game *game;
    Brute *brute;
    Set all;
    Analyser *analyser;
    Tuning *tuning;
} Case;

static Case case_open(unsigned seed) {
    Case c = {.game = random_game_of_any_kind(seed)};
    c.brute = brute_create(c.game);
    c.all = brute_everything(c.brute);
    hb_error error;
    c.tuning = test_malloc(sizeof *c.tuning);
    *c.tuning = seed % 5 ? random_tuning(seed) : DEFAULT_TUNING;
    const AnalyserOptions options = {.threads = seed % 8 ? 1 : 3,
                                     .memory = seed % 3 ? 1 << 20 : LEAST_MEMORY,
                                     .tuning = c.tuning};
    assert_int_equal(analyser_create(c.game, &options, &c.analyser, &error), HB_OK);
    return c;
}

static void case_close(Case *c) {
    analyser_free(c->analyser);
    test_free(c->tuning);
    brute_free(c->brute);
    game_free(c->game);
}

static int index_of(const Case *c, Code guess) {
    return code_find(c->game->guesses, c->game->guess_count, guess);
}

static bool is_over(const Case *c, Set set, Reply last) {
    return c->game->goal == GOAL_HIT ? last == reply_win(c->game->rules) : set_size(set) == 1;
}

/* `first` is -1 for a free opening. */
static Total total_within(Case *c, int first, int cap) {
    return first < 0 ? brute_total(c->brute, c->all, cap)
                     : brute_total_after(c->brute, c->all, first, cap);
}

static int least_worst(Case *c, int first) {
    int cap = 1;
    while (total_within(c, first, cap) == BRUTE_NONE)
        cap++;
    return cap;
}

static void check_play(Case *c, const Play *play, int first, int cap) {
    Set set = c->all;
    int depth = 0;
    for (Reply reply = 0; !is_over(c, set, reply); depth++) {
        int guess =
            depth == 0 && first >= 0 ? first : brute_choose(c->brute, set, cap - depth).guess;
        reply = score(c->game->guesses[guess], play->secret, c->game->rules);
        assert_true(depth < play->depth);
        assert_int_equal(play->steps[depth].guess, c->game->guesses[guess]);
        assert_int_equal(play->steps[depth].reply, reply);
        set = brute_part(c->brute, set, guess, reply);
    }
    assert_int_equal(play->depth, depth);
}

static void check_policy(Case *c, Strategy strategy, int first, int max_depth) {
    const PolicyRequest request = {strategy, first < 0 ? NO_CODE : c->game->guesses[first],
                                   .max_depth = max_depth};
    const int worst = least_worst(c, first);
    PolicyResult result;
    hb_error error;
    hb_status status = analyser_policy(c->analyser, &request, &result, &error);
    assert_int_equal(status, max_depth && max_depth < worst ? HB_NO : HB_OK);
    assert_int_equal(result.proven, !status && first < 0);
    const int cap = strategy == OPTIMAL_WORST ? worst : max_depth ? max_depth : BRUTE_UNCAPPED;
    assert_true(status || result.lower_bound == policy_total(result.policy));
    for (int i = 0; !status && i < c->game->secret_count; i++)
        check_play(c, &result.policy->plays[i], first, cap);
    policy_free(result.policy);
}

static void check_policies(Case *c, unsigned seed) {
    for (Strategy strategy = OPTIMAL_WORST; strategy <= OPTIMAL_AVERAGE; strategy++) {
        check_policy(c, strategy, -1, 0);
        check_policy(c, strategy, -1, 2 + rand_r(&seed) % 3);
        check_policy(c, strategy, rand_r(&seed) % c->game->guess_count, 0);
    }
}

static void policies_are_the_ones_specified(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c = case_open(seed);
        check_policies(&c, seed);
        case_close(&c);
    }
}

static void least_worst_and_least_total_may_pull_apart(void **state) {
    (void)state;
    enum { FIRST = 200, LAST = 4000 };
    int found = 0;
    for (unsigned seed = FIRST; found * THINNING < 3; seed++) {
        assert_true(seed < LAST);
        Case c = case_open(seed);
        if (total_within(&c, -1, least_worst(&c, -1)) > total_within(&c, -1, BRUTE_UNCAPPED)) {
            found++;
            check_policies(&c, seed);
        }
        case_close(&c);
    }
}

static Policy *verified_policy(Case *c, Analyser *analyser, PolicyRequest request,
                               hb_status *status) {
    PolicyResult result;
    hb_error error;
    *status = analyser_policy(analyser, &request, &result, &error);
    assert_int_equal(result.proven, !*status && request.first == NO_CODE && !request.width);
    assert_true(!result.policy == (*status != HB_OK));
    if (result.policy)
        assert_int_equal(policy_verify(c->game, result.policy, NULL, &error), HB_OK);
    return result.policy;
}

static void assert_same_plays(const Policy *one, const Policy *other) {
    assert_true(!one == !other);
    for (int i = 0; one && other && i < one->count; i++) {
        assert_int_equal(one->plays[i].depth, other->plays[i].depth);
        for (int step = 0; step < one->plays[i].depth; step++)
            assert_int_equal(one->plays[i].steps[step].guess, other->plays[i].steps[step].guess);
    }
}

/* The case's own run has other questions in its cache; the fresh one has three threads and a cache
 * that forgets. Returns the policy's figures, or zeros. */
static Figures repeatable_figures(Case *c, PolicyRequest request, hb_status *status) {
    const AnalyserOptions options = {.threads = 3, .memory = LEAST_MEMORY, .tuning = c->tuning};
    Analyser *fresh = NULL;
    hb_error error;
    assert_int_equal(analyser_create(c->game, &options, &fresh, &error), HB_OK);
    Policy *again = verified_policy(c, fresh, request, status);
    Policy *policy = verified_policy(c, c->analyser, request, status);
    assert_same_plays(policy, again);
    const Figures figures = policy ? policy_figures(policy) : (Figures){0};
    policy_free(policy);
    policy_free(again);
    analyser_free(fresh);
    return figures;
}

static void least_worst_is_the_least(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c = case_open(seed);
        const int first = seed % 3 ? -1 : (int)seed % c.game->guess_count;
        const int worst = is_over(&c, c.all, 0) ? 0 : least_worst(&c, first);
        PolicyRequest request = {LEAST_WORST, first < 0 ? NO_CODE : c.game->guesses[first],
                                 .max_depth = 0};
        hb_status status = HB_OK;
        assert_int_equal(repeatable_figures(&c, request, &status).worst, worst);
        if ((request.max_depth = worst - 1) > 0) {
            verified_policy(&c, c.analyser, request, &status);
            assert_int_equal(status, HB_NO);
        }
        check_policies(&c, seed);
        case_close(&c);
    }
}

static void a_narrow_search_is_repeatable_and_spoils_nothing(void **state) {
    (void)state;
    int worse = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c = case_open(seed);
        const int cap = seed % 2 ? least_worst(&c, -1) : BRUTE_UNCAPPED;
        const Total least = total_within(&c, -1, cap);
        PolicyRequest request = {OPTIMAL_AVERAGE, NO_CODE, cap, .width = 1 + (int)seed % 3};
        hb_status status = HB_OK;
        const Total narrow = repeatable_figures(&c, request, &status).total;
        assert_true(status == HB_OK ? narrow >= least : status == HB_TIMEOUT);
        worse += status || narrow > least;
        request.width = MAX_CODES;
        assert_int_equal(repeatable_figures(&c, request, &status).total, least);
        check_policies(&c, seed);
        case_close(&c);
    }
    assert_true(worse > 0);
}

/* With time to spare, the steps and the widening must end where the plain search does. */
static void a_time_limit_that_is_not_reached_changes_nothing(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES / 2; seed++) {
        Case c = case_open(seed);
        const AnalyserOptions options = {.threads = 1,
                                         .memory = 1 << 20,
                                         .stop.deadline = clock_now() + 1e6,
                                         .tuning = c.tuning};
        hb_error error;
        analyser_free(c.analyser);
        assert_int_equal(analyser_create(c.game, &options, &c.analyser, &error), HB_OK);
        check_policies(&c, seed);
        case_close(&c);
    }
}

/* A timed run that has any policy within the tightest cap, and has given up on narrow openings. */
static Timed timed_with_any_policy(Case *c, Ladder *ladder, Step *step) {
    hb_error error;
    Question rung = ladder_rung(ladder, ladder->cap);
    rung.scope.depth_only = true;
    assert_int_equal(ladder_try(ladder, rung, (Stop){0}, &(Value){0}, &ladder->best.policy, &error),
                     HB_OK);
    return (Timed){ladder, ladder->request, ladder->result, .steps = step,
                   .too_narrow = c->tuning->narrow_failures};
}

static int opening_of(const Case *c, const Policy *policy) {
    return index_of(c, policy->plays[0].steps[0].guess);
}

static void drafts_find_better_openings_and_solving_their_least_total(void **state) {
    (void)state;
    int drafted = 0;
    for (unsigned seed = 0; seed < 3 * GAMES; seed++) {
        Case c = case_open(seed);
        Position *start = NULL;
        hb_error error;
        if (c.game->secret_count > 2 && !has_few_replies(c.game->rules)) {
            assert_int_equal(
                analyser_reach(c.analyser, COLUMNS_FOR_SEARCH, (Steps){0}, &start, &error), HB_OK);
            const int cap = least_worst(&c, -1);
            const PolicyRequest request = {OPTIMAL_AVERAGE, NO_CODE, .max_depth = cap};
            Ladder ladder = {c.analyser, &request, start, &(PolicyResult){0}, .cap = cap};
            Timed timed = timed_with_any_policy(&c, &ladder, &(Step){0});
            const int first = opening_of(&c, ladder.best.policy);
            assert_int_equal(widen(&timed, (Stop){0}, &error), HB_OK);
            drafted += opening_of(&c, ladder.best.policy) != first;
            assert_int_equal(improve_parts(&timed, &(int){0}, 0, (Stop){0}, &error), HB_OK);
            const Policy *best = ladder.best.policy;
            assert_int_equal(policy_verify(c.game, best, NULL, &error), HB_OK);
            assert_true(policy_worst(best) <= cap);
            assert_int_equal(policy_total(best), total_within(&c, opening_of(&c, best), cap));
            classes_clear(&timed.openings);
            policy_free(ladder.best.policy);
        }
        free(start);
        case_close(&c);
    }
    assert_true(drafted > 0);
}

typedef struct {
    const Game *game;
    int cap;
    atomic_int found;
    bool searched; /* the last policy shown was no heuristic's */
} FirstFind;

static void stop_at_first_policy(void *context, const Policy *best) {
    FirstFind *find = context;
    hb_error error;
    assert_int_equal(policy_verify(find->game, best, NULL, &error), HB_OK);
    assert_true(policy_worst(best) <= find->cap);
    find->searched = strcmp(best->strategy, strategy_name(OPTIMAL_AVERAGE)) == 0;
    find->found++;
}

/* At the tightest cap, which the heuristics often break. */
static void a_timed_search_shows_a_policy_within_the_cap_before_it_proves_one(void **state) {
    (void)state;
    int searched = 0;
    for (unsigned seed = 0; seed < 2 * GAMES; seed++) {
        Case c = case_open(seed);
        FirstFind find = {c.game, .cap = least_worst(&c, -1)};
        const PolicyRequest request = {OPTIMAL_AVERAGE, NO_CODE, find.cap,
                                       .improved = stop_at_first_policy, .context = &find};
        PolicyResult result;
        hb_error error;
        analyser_set_stop(c.analyser, (Stop){clock_now() + 1e6, &find.found});
        assert_int_equal(analyser_policy(c.analyser, &request, &result, &error), HB_TIMEOUT);
        assert_true(find.found && policy_worst(result.policy) <= find.cap);
        assert_true(!result.too_deep.worst || result.too_deep.worst > find.cap);
        assert_true(result.lower_bound <= total_within(&c, -1, find.cap));
        assert_string_equal(result.policy->strategy, strategy_name(OPTIMAL_AVERAGE));
        searched += find.searched;
        policy_free(result.policy);
        case_close(&c);
    }
    assert_true(searched > 0);
}

static void check_follow_up(Case *c, const Opening *opening, const FollowUp *row) {
    const Set part = brute_part(c->brute, c->all, index_of(c, opening->guess), row->reply);
    BruteChoice choice = {.guess = -1};
    if (!is_over(c, part, row->reply))
        choice = brute_choose(c->brute, part, opening->worst - 1);
    assert_int_equal(row->guess, opening->guess);
    assert_int_equal(row->secrets, set_size(part));
    assert_int_equal(row->weight, brute_weight(c->brute, part));
    int ties = 0;
    for (int guess = 0; choice.guess >= 0 && guess < c->game->guess_count; guess++)
        ties += brute_allows(c->brute, part, guess) &&
                brute_total_after(c->brute, part, guess, choice.depth) == choice.total;
    assert_int_equal(row->ties, ties);
    assert_int_equal(index_of(c, row->follow_up), choice.guess);
    assert_int_equal(row->worst, 1 + choice.depth);
    assert_int_equal(row->total, row->weight + choice.total);
}

static void check_opening(Case *c, const Opening *row) {
    const int guess = index_of(c, row->guess);
    assert_int_equal(row->worst, least_worst(c, guess));
    assert_int_equal(row->total, total_within(c, guess, row->worst));
    assert_int_equal(row->min_total, total_within(c, guess, BRUTE_UNCAPPED));
    assert_true(row->class <= row->guess);
    int secrets = 0;
    int largest = 0;
    for (const FollowUp *next = row->follow_ups; next < row->follow_ups + row->parts; next++) {
        check_follow_up(c, row, next);
        assert_true(next == row->follow_ups ||
                    reply_compare(next[-1].reply, next->reply, c->game->rules) < 0);
        secrets += next->secrets;
        largest = next->secrets > largest ? next->secrets : largest;
    }
    assert_int_equal(secrets, c->game->secret_count);
    assert_int_equal(row->largest_part, largest);
}

static void openings_and_follow_ups_are_exact(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c = case_open(seed);
        Openings openings;
        hb_error error;
        assert_int_equal(analyser_openings(c.analyser,
                                           &(OpeningsRequest){.follow_ups = true, .ties = true},
                                           &openings, &error),
                         HB_OK);
        assert_int_equal(openings.count, c.game->guess_count);
        for (int i = 0; i < openings.count; i++)
            check_opening(&c, &openings.rows[i]);
        openings_clear(&openings);
        case_close(&c);
    }
}

static void the_top_openings_are_the_first_of_them_all(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < 2 * GAMES; seed++) {
        Case c = case_open(seed);
        const OpeningsRequest request = {.top = 1 + (int)seed % 7};
        Openings top;
        Openings all;
        hb_error error;
        assert_int_equal(analyser_openings(c.analyser, &request, &top, &error), HB_OK);
        assert_int_equal(analyser_openings(c.analyser, &(OpeningsRequest){0}, &all, &error), HB_OK);
        assert_int_equal(top.count, min_int(request.top, all.count));
        for (int i = 0; i < top.count; i++) {
            const int guess = index_of(&c, top.rows[i].guess);
            assert_int_equal(top.rows[i].guess, all.rows[i].guess);
            assert_int_equal(top.rows[i].worst, least_worst(&c, guess));
            assert_int_equal(top.rows[i].total, total_within(&c, guess, top.rows[i].worst));
        }
        openings_clear(&top);
        openings_clear(&all);
        case_close(&c);
    }
}

/* Any code may have been guessed on the way. */
static Set reach_later_position(const Case *c, unsigned *seed, Step *steps, int count) {
    const Code secret = c->game->secrets[rand_r(seed) % c->game->secret_count];
    Set set = c->all;
    for (int i = 0; i < count; i++) {
        const int guess = rand_r(seed) % c->game->guess_count;
        steps[i] =
            (Step){c->game->guesses[guess], score(c->game->guesses[guess], secret, c->game->rules)};
        set = brute_part(c->brute, set, guess, steps[i].reply);
    }
    return set;
}

static void check_later_position(Case *c, Steps after, Set set, bool timed) {
    const BruteChoice best = brute_choose(c->brute, set, BRUTE_UNCAPPED);
    PolicyResult result;
    hb_error error;
    analyser_set_stop(c->analyser, (Stop){.deadline = timed ? clock_now() + 1e6 : 0});
    assert_int_equal(analyser_policy(c->analyser,
                                     &(PolicyRequest){OPTIMAL_AVERAGE, NO_CODE, .after = after},
                                     &result, &error),
                     HB_OK);
    assert_int_equal(result.policy->count, set_size(set));
    assert_int_equal(policy_total(result.policy), best.total);
    assert_int_equal(result.policy->plays->steps->guess, c->game->guesses[best.guess]);
    policy_free(result.policy);

    Openings openings;
    assert_int_equal(
        analyser_openings(c->analyser, &(OpeningsRequest){.after = after}, &openings, &error),
        HB_OK);
    int allowed = 0;
    for (int guess = 0; guess < c->game->guess_count; guess++)
        allowed += brute_allows(c->brute, set, guess);
    assert_int_equal(openings.count, allowed);
    for (const Opening *row = openings.rows; row < openings.rows + openings.count; row++)
        assert_int_equal(row->min_total,
                         brute_total_after(c->brute, set, index_of(c, row->guess), BRUTE_UNCAPPED));
    openings_clear(&openings);
}

/* One analyser is asked about several, so each meets the tables and the facts of the others. */
static void later_positions_are_exact(void **state) {
    (void)state;
    int checked = 0;
    for (unsigned seed = 0, draws = 1; seed < GAMES; seed++) {
        Case c = case_open(seed);
        for (int round = 0; round < 6; round++) {
            Step steps[2];
            const Steps after = {steps, (round + 1) % 3};
            const Set set = reach_later_position(&c, &draws, steps, after.count);
            if (set_size(set) < 2)
                continue;
            check_later_position(&c, after, set, round % 2);
            checked += after.count > 0;
        }
        case_close(&c);
    }
    assert_true(checked > GAMES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(policies_are_the_ones_specified),
        cmocka_unit_test(least_worst_and_least_total_may_pull_apart),
        cmocka_unit_test(least_worst_is_the_least),
        cmocka_unit_test(a_narrow_search_is_repeatable_and_spoils_nothing),
        cmocka_unit_test(a_time_limit_that_is_not_reached_changes_nothing),
        cmocka_unit_test(drafts_find_better_openings_and_solving_their_least_total),
        cmocka_unit_test(a_timed_search_shows_a_policy_within_the_cap_before_it_proves_one),
        cmocka_unit_test(openings_and_follow_ups_are_exact),
        cmocka_unit_test(the_top_openings_are_the_first_of_them_all),
        cmocka_unit_test(later_positions_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
