/* Forced guesses, most-within and fixed lists, against brute forces. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engine/analyser/analyser.h"
#include "engine/policy/fixed/list.h"
#include "engine/policy/verify.h"
#include "support/brute.h"
#include "support/random_game.h"
#include "support/rig.h"

enum { GAMES = 240 / THINNING, MOST_FORCED = 3 };

typedef struct {
    Game *game;
    Tuning tuning;
    Analyser *analyser;
    unsigned seed;
    Code codes[MOST_FORCED];
    int forced[MOST_FORCED];
    int forced_count;
} Case;

static void case_open(Case *c, unsigned seed) {
    *c = (Case){.game = random_game_of_any_kind(seed), .seed = seed};
    c->tuning = seed % 5 ? random_tuning(seed) : DEFAULT_TUNING;
    const AnalyserOptions options = {
        .threads = seed % 8 ? 1 : 3, .memory = seed % 3 ? 1 << 20 : 8 << 10, .tuning = &c->tuning};
    hb_error error;
    assert_int_equal(analyser_create(c->game, &options, &c->analyser, &error), HB_OK);
}

static void case_close(Case *c) {
    analyser_free(c->analyser);
    game_free(c->game);
}

static int draw(Case *c, int count) {
    return rand_r(&c->seed) % count;
}

/* With up to `most` forced guesses. Every other request has a deadline, which is never reached. */
static PolicyRequest draw_request(Case *c, Strategy strategy, int most) {
    c->forced_count = draw(c, 1 + (c->game->restriction == UNRESTRICTED ? most : min_int(most, 1)));
    if (c->game->secret_count == 1)
        c->forced_count = 0;
    for (int i = 0; i < c->forced_count; i++)
        c->codes[i] = c->game->guesses[c->forced[i] = draw(c, c->game->guess_count)];
    analyser_set_stop(c->analyser, (Stop){.deadline = draw(c, 2) ? clock_now() + 1e6 : 0});
    return (PolicyRequest){strategy, c->forced_count ? c->codes[0] : NO_CODE,
                           .then = {c->codes + 1, max_int(c->forced_count - 1, 0)}};
}

static Total truth(const Case *c, Brute *brute, int cap) {
    return brute_total_in_turn(brute, brute_everything(brute), c->forced, c->forced_count, cap);
}

/* NULL after HB_NO, or a narrow search that finds none. */
static Policy *find(Case *c, const PolicyRequest *request) {
    PolicyResult result;
    hb_error error;
    const hb_status status = analyser_policy(c->analyser, request, &result, &error);
    if (status == HB_ERROR)
        fail_msg("%s", error.message);
    if (status) {
        policy_free(result.policy);
        return NULL;
    }
    assert_int_equal(policy_verify(c->game, result.policy, NULL, &error), HB_OK);
    assert_true(policy_begins_with(result.policy, request_forced(request)));
    assert_true(!request->max_depth || policy_worst(result.policy) <= request->max_depth);
    return result.policy;
}

static void forced_guesses_cost_what_they_must(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c;
        case_open(&c, seed);
        Brute *brute = brute_create(c.game);
        for (Strategy strategy = OPTIMAL_WORST; strategy <= MINIMAX; strategy++) {
            const PolicyRequest request = draw_request(&c, strategy, MOST_FORCED);
            int worst = 0;
            while (truth(&c, brute, worst) == BRUTE_NONE)
                worst++;
            const Total least =
                truth(&c, brute, strategy == OPTIMAL_WORST ? worst : 2 * BRUTE_UNCAPPED);
            Policy *policy = find(&c, &request);
            assert_non_null(policy);
            assert_true(strategy == MINIMAX ? policy_total(policy) >= least
                                            : policy_total(policy) == least);
            assert_true(strategy != OPTIMAL_WORST || policy_worst(policy) == worst);
            policy_free(policy);
        }
        brute_free(brute);
        case_close(&c);
    }
}

static void the_next_guess_to_fix_is_ranked_by_the_whole_game(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES / 2; seed++) {
        Case c;
        case_open(&c, seed);
        draw_request(&c, OPTIMAL_WORST, MOST_FORCED - 1);
        const OpeningsRequest request = {.top = draw(&c, 2) ? 0 : 3,
                                         .forced = {c.codes, c.forced_count++}};
        Openings openings = {0};
        hb_error error;
        Brute *brute = brute_create(c.game);
        if (c.forced_count > 1 && c.game->restriction == UNRESTRICTED)
            assert_int_equal(analyser_openings(c.analyser, &request, &openings, &error), HB_OK);
        for (const Opening *row = openings.rows; row < openings.rows + openings.count; row++) {
            c.forced[c.forced_count - 1] = game_find_guess(c.game, row->guess);
            assert_int_equal(truth(&c, brute, row->worst - 1), BRUTE_NONE);
            assert_int_equal(truth(&c, brute, row->worst), row->total);
            assert_int_equal(truth(&c, brute, 2 * BRUTE_UNCAPPED), row->min_total);
        }
        for (int guess = 0; openings.count && guess < c.game->guess_count; guess++) {
            c.forced[c.forced_count - 1] = guess;
            assert_int_equal(truth(&c, brute, openings.rows->worst - 1), BRUTE_NONE);
            assert_true(truth(&c, brute, openings.rows->worst) >= openings.rows->total);
        }
        openings_clear(&openings);
        brute_free(brute);
        case_close(&c);
    }
}

/* The requests share a cache, so the facts of one meet the others. */
static void most_within_finds_the_most(void **state) {
    (void)state;
    int some_late = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c;
        case_open(&c, seed);
        for (int round = 0; round < 4; round++) {
            PolicyRequest request = draw_request(&c, MOST_WITHIN, round % 2 * 2);
            request.within = 1 + draw(&c, 3);
            request.max_depth = draw(&c, 2) ? 0 : request.within + draw(&c, 3);
            const int cap = request.max_depth ? request.max_depth : 2 * BRUTE_UNCAPPED;
            Brute *brute = brute_create(c.game);
            brute_count_late(brute, cap - request.within);
            const Total least = truth(&c, brute, cap);
            for (request.width = 2; request.width >= 0; request.width--) {
                Policy *policy = find(&c, &request);
                const Total late = policy ? policy_late_weight(policy, request.within) : BRUTE_NONE;
                assert_true(request.width ? late >= least : late == least);
                policy_free(policy);
            }
            some_late += least > 0 && least < BRUTE_NONE;
            brute_free(brute);
        }
        case_close(&c);
    }
    assert_true(some_late > GAMES);
}

/* Whether some `more` guesses, from `next` on, part all the secrets that are still `together`. */
static bool some_list_parts(const Game *game, const uint32_t *together, int more, int next) {
    bool apart = true;
    for (int i = 0; i < game->secret_count; i++)
        apart &= together[i] == 1U << i;
    for (int guess = next; !apart && more && guess < game->guess_count; guess++) {
        Reply replies[BRUTE_SECRETS];
        uint32_t rest[BRUTE_SECRETS] = {0};
        for (int i = 0; i < game->secret_count; i++)
            replies[i] = score(game->guesses[guess], game->secrets[i], game->rules);
        for (int i = 0; i < game->secret_count; i++)
            for (uint32_t left = together[i]; left; left &= left - 1)
                rest[i] |= replies[__builtin_ctz(left)] == replies[i] ? left & -left : 0;
        apart = some_list_parts(game, rest, more - 1, guess + 1);
    }
    return apart;
}

/* Returns its length. */
static int check_list(const Game *game, const Policy *policy) {
    const Play *longest = policy->plays;
    for (int i = 0; i < policy->count; i++)
        longest = policy->plays[i].depth > longest->depth ? &policy->plays[i] : longest;
    Code list[2 * BRUTE_SECRETS] = {0};
    const int length = longest->depth - (game->goal == GOAL_HIT);
    for (int i = 0; i < length; i++)
        list[i] = longest->steps[i].guess;
    assert_true(!length || policy_begins_with(policy, (Forced){*list, {list + 1, length - 1}}));
    return length;
}

/* The greedy list is nearly always shortest in these games, so only here does the exhaustive search
 * have one to find, and the trials too. */
static void check_shortening(const Game *game, int shortest) {
    Rig rig = rig_open(game, NULL, shortest % 2, (SearchOptions){0});
    const ListSearch search = {&rig.start, 1, .effort = 1LL << 32};
    Classes classes;
    assert_true(classes_find(rig.symmetries, &rig.start, (WantedGuesses){0}, &classes));
    for (int in_full = 0; in_full <= 1; in_full++) {
        Column columns[BRUTE_SECRETS] = {0};
        FixedList list = {columns, .count = shortest + 1};
        assert_int_equal(in_full ? list_shorten_in_full(&search, &classes, &list)
                                 : list_shorten_by_trial(&search, 0, &list),
                         HB_OK);
        assert_int_equal(list.count, shortest);
        list.forced = list.count;
        assert_int_equal(list_complete(&search, &list), HB_OK);
        assert_int_equal(list.count, shortest);
    }
    classes_clear(&classes);
    rig_close(&rig);
}

static void a_fixed_list_is_shortest(void **state) {
    (void)state;
    int checked = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case c;
        case_open(&c, seed);
        PolicyResult result = {0};
        hb_error error;
        const bool small = c.game->guess_count <= 40 && c.game->restriction == UNRESTRICTED;
        if (small)
            assert_int_equal(analyser_policy(c.analyser, &(PolicyRequest){FIXED, .first = NO_CODE},
                                             &result, &error),
                             HB_OK);
        const int length = small ? check_list(c.game, result.policy) : 0;
        if (length && length <= 5) {
            uint32_t together[BRUTE_SECRETS];
            for (int i = 0; i < c.game->secret_count; i++)
                together[i] = (uint32_t)((UINT64_C(1) << c.game->secret_count) - 1);
            assert_int_equal(policy_verify(c.game, result.policy, NULL, &error), HB_OK);
            assert_true(result.proven);
            assert_false(some_list_parts(c.game, together, length - 1, 0));
            check_shortening(c.game, length);
            checked++;
        }
        policy_free(result.policy);
        case_close(&c);
    }
    assert_true(checked > GAMES / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forced_guesses_cost_what_they_must),
        cmocka_unit_test(the_next_guess_to_fix_is_ranked_by_the_whole_game),
        cmocka_unit_test(most_within_finds_the_most), cmocka_unit_test(a_fixed_list_is_shortest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
