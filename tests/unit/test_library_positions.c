/* What the library does besides finding a game's policy: positions, rankings, reviews, a caller's
 * own function, progress and cancelling. */
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "hitblow.h"

static const hb_policy_options DEFAULTS = {0};
static const hb_game_options SMALL = {.game = "mastermind", .length = 3, .symbols = 4};
static hb_error error;

static hb_game *create(hb_game_options options) {
    hb_game *game = NULL;
    assert_int_equal(hb_game_create(&options, &game, &error), HB_OK);
    return game;
}

static hb_position *reach(const hb_game *game, const hb_step *history) {
    hb_position *position = NULL;
    assert_int_equal(hb_game_position(game, history, &position, &error), HB_OK);
    return position;
}

static void a_position_outlives_what_it_came_from(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){0});
    hb_position *position = reach(game, (hb_step[]){{"3517", "0 1"}, {0}});
    hb_game_free(game);
    assert_int_equal(hb_position_size(position), 32);
    assert_null(hb_position_guess(position));
    assert_null(hb_position_after(position, 1, 0));
    hb_split *split = NULL;
    assert_int_equal(hb_position_split(position, "1463", &split, &error), HB_OK);
    hb_free(position);

    int secrets = 0;
    const hb_position *chosen = NULL;
    for (const hb_part *part = split->parts; part < split->parts + split->count; part++) {
        secrets += hb_position_size(part->position);
        chosen = strcmp(part->reply, "1H0B") == 0 ? part->position : chosen;
        assert_int_equal(hb_position_secret(part->position) != NULL,
                         hb_position_size(part->position) == 1);
    }
    assert_int_equal(secrets, 32);
    hb_codes *left = NULL;
    hb_step *history = NULL;
    assert_int_equal(hb_position_secrets(chosen, &left, &error), HB_OK);
    assert_int_equal(hb_position_history(chosen, &history, &error), HB_OK);
    hb_free(split);
    assert_int_equal(left->count, 7);
    assert_null(left->codes[7]);
    assert_int_equal(left->weights[6], 1);
    assert_string_equal(history[0].reply, "0H1B");
    assert_string_equal(history[1].guess, "1463");
    assert_null(history[2].guess);
    hb_free(left);
    hb_free(history);
}

static void a_position_knows_the_guesses_that_it_allows(void **state) {
    (void)state;
    hb_game_options options = SMALL;
    options.guesses = "possible";
    hb_game *game = create(options);
    hb_position *position = reach(game, (hb_step[]){{"000", "2H0B"}, {0}});
    hb_codes *guesses = NULL;
    hb_split *split = NULL;
    assert_int_equal(hb_position_guesses(position, &guesses, &error), HB_OK);
    assert_int_equal(guesses->count, 9);
    assert_string_equal(guesses->codes[0], "001");
    assert_int_equal(hb_position_split(position, "123", &split, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "no longer"));
    assert_null(split);
    hb_free(guesses);
    hb_free(position);

    assert_int_equal(hb_game_position(game, (hb_step[]){{"000", "3H0B"}, {"000", "0H0B"}, {0}},
                                      &position, &error),
                     HB_NO);
    assert_int_equal(hb_game_position(game, (hb_step[]){{"000", NULL}, {0}}, &position, &error),
                     HB_ERROR);
    assert_null(position);
    hb_game_free(game);
}

/* An opening's follow-ups, a ranking at each of its parts and a policy from there must all agree.
 */
static void rankings_and_policies_agree(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    hb_ranking *openings = NULL;
    assert_int_equal(hb_game_analyze(game, &DEFAULTS, &openings, &error), HB_OK);
    assert_int_equal(openings->count, 64);
    assert_int_equal(openings->weight, 64);
    const hb_opening *best = openings->rows;
    assert_int_equal(best->total, 206);
    for (const hb_follow_up *row = best->follow_ups; row < best->follow_ups + best->parts; row++) {
        hb_position *position = reach(game, (hb_step[]){{best->guess, row->reply}, {0}});
        hb_ranking *ranking = NULL;
        hb_policy *policy = NULL;
        assert_int_equal(hb_position_rank(position, &DEFAULTS, &ranking, &error), HB_OK);
        const hb_policy_options from_there = {"optimal-average", .max_depth = best->worst - 1,
                                              .from = position};
        assert_int_equal(hb_policy_find(game, &from_there, &policy, &error),
                         row->follow_up ? HB_OK : HB_ERROR);
        assert_int_equal(ranking->count > 0, row->follow_up != NULL);
        if (policy) {
            assert_string_equal(hb_position_guess(hb_policy_start(policy)), row->follow_up);
            assert_int_equal(hb_policy_figures(policy).secrets, row->secrets);
            assert_int_equal(row->weight + hb_policy_figures(policy).total, row->total);
            assert_int_equal(row->weight + ranking->rows->min_total, row->total);
            int possible = 0;
            for (int i = 0; i < ranking->count; i++)
                possible += ranking->rows[i].possible;
            assert_int_equal(possible, row->secrets);
        }
        hb_policy_free(policy);
        hb_free(ranking);
        hb_free(position);
    }
    hb_free(openings);
    hb_game_free(game);
}

static const char *lowest_secret(const hb_position *position, void *context) {
    hb_codes **secrets = context;
    hb_free(*secrets);
    return hb_position_secrets(position, secrets, &error) ? NULL : (*secrets)->codes[0];
}

static void a_callers_function_is_played_and_reviewed(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    hb_codes *secrets = NULL;
    hb_policy *own = NULL;
    hb_policy *ours = NULL;
    hb_review *review = NULL;
    hb_policy_options options = {.choose = lowest_secret, .context = &secrets};
    assert_int_equal(hb_policy_find(game, &options, &own, &error), HB_OK);
    assert_int_equal(
        hb_policy_find(game, &(hb_policy_options){.strategy = "first-possible"}, &ours, &error),
        HB_OK);
    assert_int_equal(hb_policy_figures(own).total, hb_policy_figures(ours).total);
    assert_false(hb_policy_figures(own).proven);
    hb_policy_free(ours);
    options.max_depth = hb_policy_figures(own).worst - 1;
    assert_int_equal(hb_policy_find(game, &options, &ours, &error), HB_NO);
    hb_free(secrets);
    hb_game_free(game);

    assert_int_equal(hb_policy_review(own, &DEFAULTS, &review, &error), HB_OK);
    long long total = hb_policy_figures(own).total;
    hb_policy_free(own);
    for (const hb_loss *row = review->rows; row < review->rows + review->count; row++) {
        assert_string_not_equal(hb_position_guess(row->position), row->best_guess);
        total -= row->loss;
    }
    assert_true(review->count > 0);
    assert_int_equal(total, 206);
    assert_int_equal(review->least_total, 206);
    hb_free(review);
}

static const char *always(const hb_position *position, void *guess) {
    (void)position;
    return guess;
}

static void a_faulty_function_is_stopped(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    hb_policy *policy = NULL;
    hb_policy_options options = {.choose = always, .context = "001"};
    assert_int_equal(hb_policy_find(game, &options, &policy, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "never ends"));
    options.context = "009";
    assert_int_equal(hb_policy_find(game, &options, &policy, &error), HB_ERROR);
    assert_non_null(strstr(error.message, "009"));
    options.context = NULL;
    assert_int_equal(hb_policy_find(game, &options, &policy, &error), HB_TIMEOUT);
    assert_null(policy);
    hb_game_free(game);
}

static bool go_on_until_a_policy(const hb_progress *progress, void *caller) {
    assert_true(pthread_equal(pthread_self(), *(pthread_t *)caller));
    assert_true(progress->fraction >= 0 && progress->fraction <= 1 && *progress->stage);
    return !progress->best;
}

static void cancelling_keeps_the_best_policy_so_far(void **state) {
    (void)state;
    hb_game *game = create((hb_game_options){.game = "mastermind", .symbols = 9});
    pthread_t caller = pthread_self();
    const hb_policy_options options = {
        .time_limit = 1e6, .progress = go_on_until_a_policy, .context = &caller};
    hb_policy *policy = NULL;
    assert_int_equal(hb_policy_find(game, &options, &policy, &error), HB_TIMEOUT);
    assert_string_equal(error.message, "cancelled");
    assert_false(hb_policy_figures(policy).proven);

    /* The game's analyser is none the worse for it. */
    hb_position *position = reach(game, (hb_step[]){{"0123", "3H0B"}, {0}});
    hb_policy *rest = NULL;
    assert_int_equal(hb_policy_find(game, &(hb_policy_options){.from = position}, &rest, &error),
                     HB_OK);
    assert_true(hb_policy_figures(rest).proven);
    hb_free(position);
    hb_policy_free(rest);
    hb_policy_free(policy);
    hb_game_free(game);
}

static void *find_total(void *game) {
    hb_policy *policy = NULL;
    hb_error own_error;
    bool right = true;
    for (int round = 0; round < 4 && right; round++) {
        right = !hb_policy_find(game, &DEFAULTS, &policy, &own_error) &&
                hb_policy_figures(policy).total == 206;
        hb_policy_free(policy);
    }
    return right ? game : NULL;
}

static void threads_may_share_a_game(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, find_total, game), 0);
    for (int i = 0; i < 3; i++) {
        void *answer = NULL;
        pthread_join(threads[i], &answer);
        assert_ptr_equal(answer, game);
    }
    hb_game_free(game);
}

static void a_ranking_may_be_of_some_guesses(void **state) {
    (void)state;
    hb_game *game = create(SMALL);
    hb_position *start = reach(game, NULL);
    hb_policy_options options = {.top = 2,
                                 .guess = (const char *[]){"000", "112", "012", "112", NULL}};
    hb_ranking *ranking = NULL;
    assert_int_equal(hb_position_rank(start, &options, &ranking, &error), HB_OK);
    assert_int_equal(ranking->count, 2);
    assert_int_equal(ranking->rows[0].total, 206);
    assert_string_not_equal(ranking->rows[0].guess, ranking->rows[1].guess);
    assert_string_not_equal(ranking->rows[1].guess, "000");
    hb_free(ranking);
    options.guess = (const char *[]){"009", NULL};
    assert_int_equal(hb_position_rank(start, &options, &ranking, &error), HB_ERROR);
    hb_free(start);
    hb_game_free(game);
}

/* On the tests' clock, the limit passes after the same work on any machine. */
static void a_ranking_that_is_cut_short_keeps_its_rows(void **state) {
    (void)state;
    hb_game *game = NULL;
    hb_position *start = NULL;
    hb_ranking *ranking = NULL;
    assert_int_equal(hb_game_create(&(hb_game_options){.game = "dates"}, &game, &error), HB_OK);
    assert_int_equal(hb_game_position(game, NULL, &start, &error), HB_OK);
    const hb_policy_options options = {.threads = 1, .time_limit = 0.3};
    assert_int_equal(hb_position_rank(start, &options, &ranking, &error), HB_TIMEOUT);
    assert_in_range(ranking->count, 1, 9999);
    assert_in_range(ranking->rows[0].total, 1210, 1300);
    hb_free(ranking);
    hb_free(start);
    hb_game_free(game);
}

static void an_analysis_by_named_options_gives_structs_and_tables(void **state) {
    (void)state;
    hb_options *options = NULL;
    hb_game *game = NULL;
    hb_ranking *analysis = NULL;
    assert_int_equal(hb_options_create(&options, &error), HB_OK);
    assert_int_equal(hb_options_set_list(options, "game", "secrets",
                                         (const char *[]){"ab", "ba", "bb", NULL}, NULL, &error),
                     HB_OK);
    assert_int_equal(hb_options_set(options, "analyze", "first", "ab", &error), HB_OK);
    assert_int_equal(hb_options_set(options, "analyze", "heuristics", NULL, &error), HB_OK);
    assert_int_equal(hb_options_set(options, "rank", "ties", NULL, &error), HB_ERROR);
    assert_int_equal(hb_game_create(hb_options_for_game(options), &game, &error), HB_OK);
    assert_int_equal(hb_game_analyze(game, hb_options_for_search(options), &analysis, &error),
                     HB_OK);
    hb_free(options);
    hb_game_free(game);

    assert_int_equal(analysis->heuristic_count, 4);
    assert_string_equal(analysis->heuristics[0].strategy, "minimax");
    assert_int_equal(analysis->heuristics[0].total, 3);
    assert_string_equal(hb_policy_figures(analysis->policies[0]).first, "ab");
    char *text = NULL;
    assert_int_equal(hb_table(analysis, "heuristics", HB_CSV, &text, &error), HB_OK);
    assert_non_null(strstr(text, ",\"minimax\",\"ab\",1,3,1.0000"));
    hb_free(text);
    assert_int_equal(hb_table(analysis, "review", HB_CSV, &text, &error), HB_ERROR);
    assert_null(text);
    hb_free(analysis);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ranking_that_is_cut_short_keeps_its_rows),
        cmocka_unit_test(an_analysis_by_named_options_gives_structs_and_tables),
        cmocka_unit_test(a_position_outlives_what_it_came_from),
        cmocka_unit_test(a_position_knows_the_guesses_that_it_allows),
        cmocka_unit_test(rankings_and_policies_agree),
        cmocka_unit_test(a_ranking_may_be_of_some_guesses),
        cmocka_unit_test(a_callers_function_is_played_and_reviewed),
        cmocka_unit_test(a_faulty_function_is_stopped),
        cmocka_unit_test(cancelling_keeps_the_best_policy_so_far),
        cmocka_unit_test(threads_may_share_a_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
