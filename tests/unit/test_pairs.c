/* Rankings of pairs and of classes, and every second guess, against a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/analyser/analyser.h"
#include "engine/analyser/pair_bounds.h"
#include "engine/position/classes.h"
#include "support/brute.h"
#include "support/random_game.h"
#include "support/rig.h"

enum { GAMES = 240 / THINNING, MOST_GUESSES = 130, THREADS = 3, LEAST_MEMORY = 8 << 10 };

typedef struct {
    Game *game;
    Brute *brute;
    Set all;
    Analyser *analyser;
    Tuning tuning;
} Case;

/* The first game from this seed on that has few enough guesses, and if `for_pairs`, bars none and
 * is not over at once. */
static Case *case_open(unsigned seed, bool for_pairs) {
    Case *c = calloc(1, sizeof *c);
    for (unsigned next = seed;; next += 7919, game_free(c->game)) {
        c->game = random_game_of_any_kind(next);
        if (c->game->guess_count <= MOST_GUESSES &&
            (!for_pairs || (c->game->restriction == UNRESTRICTED && c->game->secret_count > 1)))
            break;
    }
    c->brute = brute_create(c->game);
    c->all = brute_everything(c->brute);
    c->tuning = seed % 5 ? random_tuning(seed) : DEFAULT_TUNING;
    const AnalyserOptions options = {.threads = seed % 16 ? 1 : THREADS,
                                     .memory = seed % 3 ? 1 << 20 : LEAST_MEMORY,
                                     .tuning = &c->tuning};
    assert_int_equal(analyser_create(c->game, &options, &c->analyser, &(hb_error){""}), HB_OK);
    return c;
}

static void case_close(Case *c) {
    analyser_free(c->analyser);
    brute_free(c->brute);
    game_free(c->game);
    free(c);
}

static Openings ranking(Case *c, OpeningsRequest request) {
    Openings openings;
    assert_int_equal(analyser_openings(c->analyser, &request, &openings, &(hb_error){""}), HB_OK);
    return openings;
}

static Total pair_total(Case *c, int first, int second, int cap) {
    return brute_total_in_turn(c->brute, c->all, (int[]){first, second}, 2, cap);
}

/* In the order of a ranking. */
static Openings brute_pairs(Case *c, bool by_average) {
    const int guesses = c->game->guess_count;
    Openings all = {calloc(guesses, guesses * sizeof(Opening)), .count = guesses * guesses};
    for (int i = 0; i < all.count; i++) {
        const int first = i / guesses;
        const int second = i % guesses;
        Opening *row = &all.rows[i];
        *row = (Opening){.first = c->game->guesses[first],
                         .guess = c->game->guesses[second],
                         .min_total = pair_total(c, first, second, BRUTE_UNCAPPED)};
        do
            row->total = pair_total(c, first, second, ++row->worst);
        while (row->total == BRUTE_NONE);
    }
    openings_keep_best(&all, by_average, 0);
    return all;
}

static void assert_starts_alike(const Openings *some, const Openings *all, int count) {
    assert_int_equal(some->count, min_int(count, all->count));
    for (int i = 0; i < some->count; i++) {
        assert_true(some->rows[i].first == all->rows[i].first);
        assert_true(some->rows[i].guess == all->rows[i].guess);
        assert_int_equal(some->rows[i].worst, all->rows[i].worst);
        assert_int_equal(some->rows[i].total, all->rows[i].total);
        assert_int_equal(some->rows[i].min_total, all->rows[i].min_total);
    }
}

/* The best few are asked for first, so that the cache does not know the answers. */
static void pairs_are_those_of_the_brute_force(void **state) {
    (void)state;
    int weighted = 0;
    int by_rule[REPLIES_PLACES + 1] = {0};
    int shallower_but_dearer = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case *c = case_open(seed, true);
        const bool by_average = seed % 4 == 3;
        Openings expected = brute_pairs(c, by_average);
        const int tops[] = {1, 2 + (int)seed % 40, expected.count / 2, expected.count + 1};
        for (int i = 0; i < 4; i++) {
            Openings found = ranking(
                c, (OpeningsRequest){.pairs = true, .top = tops[i], .by_average = by_average});
            assert_starts_alike(&found, &expected, tops[i] ? tops[i] : expected.count);
            openings_clear(&found);
        }
        for (int i = 1; i < expected.count && !by_average; i++)
            shallower_but_dearer += expected.rows[i - 1].total > expected.rows[i].total;
        weighted += c->game->weights != NULL;
        by_rule[c->game->rules.replies]++;
        openings_clear(&expected);
        case_close(c);
    }
    assert_true(weighted && shallower_but_dearer);
    assert_true(by_rule[REPLIES_COUNTS] && by_rule[REPLIES_HITS] && by_rule[REPLIES_PLACES]);
}

/* Keeps the rows with this first guess, and forgets it. */
static void keep_after(Openings *pairs, Code first) {
    int kept = 0;
    for (int i = 0; i < pairs->count; i++)
        if (pairs->rows[i].first == first) {
            pairs->rows[kept] = pairs->rows[i];
            pairs->rows[kept++].first = 0;
        }
    pairs->count = kept;
}

static void the_rows_of_one_first_guess_are_its_own_ranking(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES / 2; seed++) {
        Case *c = case_open(seed, true);
        OpeningsRequest request = {.top = 1 + (int)seed % 9,
                                   .forced = {&c->game->guesses[seed % c->game->guess_count], 1}};
        Openings best = ranking(c, request);
        Openings own = ranking(c, (OpeningsRequest){.forced = request.forced});
        Openings pairs = ranking(c, (OpeningsRequest){.pairs = true});
        keep_after(&pairs, *request.forced.items);
        assert_starts_alike(&best, &pairs, request.top);
        assert_starts_alike(&own, &pairs, c->game->guess_count);
        for (int i = 0; i < own.count; i++) {
            assert_true(own.rows[i].class == pairs.rows[i].class);
            assert_int_equal(own.rows[i].parts, pairs.rows[i].parts);
            assert_int_equal(own.rows[i].largest_part, pairs.rows[i].largest_part);
            assert_int_equal(own.rows[i].possible, pairs.rows[i].possible);
        }
        openings_clear(&best);
        openings_clear(&own);
        openings_clear(&pairs);
        case_close(c);
    }
}

/* With each row counted as often as its class is large, the figures are those of all the rows. */
static void assert_stand_for(const Openings *classes, const Openings *all) {
    int at = 0;
    for (const Opening *row = classes->rows; row < classes->rows + classes->count; row++) {
        assert_true(row->guess == row->class);
        for (const long long end = at + row->class_size; at < end; at++) {
            assert_true(at < all->count);
            assert_int_equal(row->worst, all->rows[at].worst);
            assert_int_equal(row->total, all->rows[at].total);
        }
    }
    assert_int_equal(at, all->count);
}

static void classes_stand_for_all_their_members(void **state) {
    (void)state;
    int fewer = 0;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        const bool pairs = seed % 2;
        Case *c = case_open(seed, pairs);
        const int top = 1 + (int)seed % 11;
        Openings best = ranking(c, (OpeningsRequest){.top = top, .classes = true, .pairs = pairs});
        Openings classes = ranking(c, (OpeningsRequest){.classes = true, .pairs = pairs});
        Openings all = ranking(c, (OpeningsRequest){.pairs = pairs});
        assert_starts_alike(&best, &classes, top);
        assert_stand_for(&classes, &all);
        fewer += classes.count < all.count;
        openings_clear(&best);
        openings_clear(&classes);
        openings_clear(&all);
        case_close(c);
    }
    assert_true(fewer > GAMES / 8);
}

/* The numbers are from trying all 17,280 ways to reorder the places and rename the colours. */
static void symmetries_that_move_places_and_symbols_together_are_kept(void **state) {
    (void)state;
    static const struct {
        const char *first;
        int classes;
    } KNOWN[] = {{"0011", 39}, {"0012", 130}, {"0123", 57}, {"5243", 57}};
    Game *game = NULL;
    hb_error error;
    assert_int_equal(game_create(&(GameSpec){.preset = "mastermind"}, &game, &error), HB_OK);
    Rig rig = rig_open(game, NULL, false, (SearchOptions){.threads = 1, .cache_bytes = 1 << 16});
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++) {
        Code first = NO_CODE;
        Classes classes;
        assert_int_equal(game_parse_guess(game, KNOWN[i].first, &first, &error), HB_OK);
        assert_true(classes_find(rig.symmetries, &rig.start,
                                 (WantedGuesses){.unmoved = {&first, 1}}, &classes));
        assert_int_equal(classes.count, KNOWN[i].classes);
        classes_clear(&classes);
    }
    rig_close(&rig);
    game_free(game);
}

typedef struct {
    Case *c;
    PairBounds bounds;
    int tight;
} Bounding;

/* A limit may leave a bound weaker, but must not carry it from one side to the other. */
static void check_bounds_task(Worker *worker, void *context, int first) {
    Bounding *bounding = context;
    const int guesses = bounding->c->game->guess_count;
    Total *bounds = pair_bounds_after(&bounding->bounds, worker, first, NO_POLICY);
    const Total limit = bounds[first] - first % 3;
    Total *limited = pair_bounds_after(&bounding->bounds, worker, first, limit);
    for (int second = 0; second < guesses; second++) {
        const Total total = pair_total(bounding->c, first, second, BRUTE_UNCAPPED);
        assert_true(limited[second] <= bounds[second] && bounds[second] <= total);
        assert_true(limited[second] > limit || limited[second] == bounds[second]);
        bounding->tight += bounds[second] == total;
    }
    free(bounds);
    free(limited);
    task_finish(worker);
}

static void no_pair_costs_less_than_its_bound(void **state) {
    (void)state;
    int tight[GOAL_HIT + 1] = {0};
    const char *const *kernel = usable_kernels();
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Bounding bounding = {.c = case_open(seed, true)};
        const Game *game = bounding.c->game;
        kernel = kernel[1] ? kernel + 1 : usable_kernels();
        Rig rig = rig_open(game, *kernel, seed % 5 < 3,
                           (SearchOptions){.threads = 1, .cache_bytes = 1 << 16});
        assert_true(pair_bounds_prepare(&bounding.bounds, &rig.start, 1, &(Stop){0}));
        assert_int_equal(search_run(rig.search, rig.start.key, game->guess_count, check_bounds_task,
                                    &bounding, &(hb_error){""}),
                         HB_OK);
        tight[game->goal] += bounding.tight;
        pair_bounds_clear(&bounding.bounds);
        rig_close(&rig);
        case_close(bounding.c);
    }
    assert_true(tight[GOAL_IDENTIFY] && tight[GOAL_HIT]);
}

/* Mastermind's parts are too large for the brute force, and some for the kernel's network too. So
 * the parts of each pair are counted one secret at a time. */
static void check_counts_task(Worker *worker, void *context, int task) {
    const PairBounds *pairs = context;
    const Game *game = position_game(pairs->position);
    const int first = (int[]){0, 7, 51}[task]; /* 0000, 0011 and 0123 */
    const int size = game->secret_count;
    Total *bounds = pair_bounds_after(pairs, worker, first, NO_POLICY);
    int sizes[BYTE_MOST] = {0};
    for (int secret = 0; secret < size; secret++)
        sizes[score(game->guesses[first], game->secrets[secret], game->rules)]++;
    int saved = 2; /* by the two guesses that win */
    int largest = 0;
    for (int reply = 0; reply < BYTE_MOST; reply++) {
        saved += sizes[reply] == 1;
        largest = max_int(largest, sizes[reply]);
    }
    for (int second = 0; second < game->guess_count; second += 5) {
        bool seen[81][81] = {0};
        int parts = 0;
        for (const Code *secret = game->secrets; secret < game->secrets + size; secret++) {
            bool *part = &seen[score(game->guesses[first], *secret, game->rules)]
                              [score(game->guesses[second], *secret, game->rules)];
            parts += !*part;
            *part = true;
        }
        const Total expected = 4 * size - parts - saved;
        assert_true(largest > MOST_IN_NETWORK ? bounds[second] <= expected
                                              : bounds[second] == expected);
    }
    free(bounds);
    task_finish(worker);
}

static void the_parts_of_large_pairs_are_counted_rightly(void **state) {
    (void)state;
    static const char *const RULES[] = {"counts", "hits", "places"};
    for (int rule = 0; rule < 3; rule++) {
        Game *game = NULL;
        hb_error error;
        const GameSpec spec = {.preset = "mastermind", .replies = RULES[rule]};
        assert_int_equal(game_create(&spec, &game, &error), HB_OK);
        for (const char *const *kernel = usable_kernels(); *kernel; kernel++) {
            Rig rig = rig_open(game, *kernel, rule != 1,
                               (SearchOptions){.threads = 1, .cache_bytes = 1 << 16});
            PairBounds bounds;
            assert_true(pair_bounds_prepare(&bounds, &rig.start, 1, &(Stop){0}));
            assert_int_equal(
                search_run(rig.search, rig.start.key, 3, check_counts_task, &bounds, &error),
                HB_OK);
            pair_bounds_clear(&bounds);
            rig_close(&rig);
        }
        game_free(game);
    }
}

/* A sink that keeps the rows, since only the test's own thread may assert. */
typedef struct {
    FollowUp *rows;
    int count;
} Rows;

typedef struct {
    const Game *game;
    Rows taken[THREADS];
    Rows table;
} Keeper;

static void add_row(Rows *rows, FollowUp row) {
    if (!(rows->count & (rows->count - 1)))
        rows->rows = realloc(rows->rows, (2 * rows->count + 1) * sizeof row);
    rows->rows[rows->count++] = row;
}

static bool take(void *context, int thread, const FollowUp *part, const SecondGuess *rows,
                 int count) {
    Keeper *keeper = context;
    for (int i = 0; i < count; i++) {
        FollowUp row = *part;
        row.follow_up = keeper->game->guesses[rows[i].guess];
        row.worst = rows[i].worst;
        row.total = rows[i].total;
        add_row(&keeper->taken[thread], row);
    }
    return true;
}

static hb_status emit(void *context, int thread, hb_error *error) {
    (void)error;
    Keeper *keeper = context;
    for (int i = 0; i < keeper->taken[thread].count; i++)
        add_row(&keeper->table, keeper->taken[thread].rows[i]);
    free(keeper->taken[thread].rows);
    keeper->taken[thread] = (Rows){0};
    return HB_OK;
}

static bool tells(Case *c, Set part, int guess) {
    const Reply one =
        score(c->game->guesses[guess], c->game->secrets[set_first(part)], c->game->rules);
    return set_size(brute_part(c->brute, part, guess, one)) < set_size(part) ||
           one == reply_win(c->game->rules);
}

/* Takes the part's rows off the front of the table. */
static void check_part(Case *c, const Opening *opening, const FollowUp *best, Rows *table) {
    const Set part =
        brute_part(c->brute, c->all, game_find_guess(c->game, opening->guess), best->reply);
    for (int guess = 0; best->follow_up != NO_CODE && guess < c->game->guess_count; guess++) {
        if (!brute_allows(c->brute, part, guess) || !tells(c, part, guess))
            continue;
        const BruteChoice value = brute_value_guess(c->brute, part, guess, opening->worst - 1);
        assert_true(table->count-- > 0);
        const FollowUp *row = table->rows++;
        assert_true(row->guess == opening->guess && row->reply == best->reply);
        assert_true(row->follow_up == c->game->guesses[guess]);
        assert_int_equal(row->total, value.total == BRUTE_NONE ? 0 : row->weight + value.total);
        assert_int_equal(row->worst, value.total == BRUTE_NONE ? 0 : 1 + value.depth);
    }
}

/* In the least memory a window holds about one class, so classes leave it and come back. */
static void every_second_guess_is_exact(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < GAMES; seed++) {
        Case *c = case_open(seed, false);
        const int skipped = seed % 2 ? (int)seed % c->game->guess_count : 0;
        const OpeningsRequest request = {c->game->guesses + skipped, c->game->guess_count - skipped,
                                         .follow_ups = true, .classes = seed % 7 == 0};
        Openings openings = ranking(c, request);
        Keeper keeper = {.game = c->game};
        long long promised = 0;
        hb_error error;
        assert_int_equal(analyser_count_all_follow_ups(c->analyser, &request, &promised, &error),
                         HB_OK);
        assert_int_equal(analyser_all_follow_ups(c->analyser, &openings,
                                                 &(FollowUpSink){take, emit, &keeper}, &error),
                         HB_OK);
        assert_int_equal(keeper.table.count, promised);
        Rows left = keeper.table;
        for (const Opening *row = openings.rows; row < openings.rows + openings.count; row++)
            for (int part = 0; part < row->parts; part++)
                check_part(c, row, &row->follow_ups[part], &left);
        assert_int_equal(left.count, 0);
        free(keeper.table.rows);
        openings_clear(&openings);
        case_close(c);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_those_of_the_brute_force),
        cmocka_unit_test(the_rows_of_one_first_guess_are_its_own_ranking),
        cmocka_unit_test(classes_stand_for_all_their_members),
        cmocka_unit_test(symmetries_that_move_places_and_symbols_together_are_kept),
        cmocka_unit_test(no_pair_costs_less_than_its_bound),
        cmocka_unit_test(the_parts_of_large_pairs_are_counted_rightly),
        cmocka_unit_test(every_second_guess_is_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
