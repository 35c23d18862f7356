/* Each kernel against plain counting, on sets too large for a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "engine/search/dominance.h"
#include "engine/search/static_bounds.h"
#include "engine/system/array.h"
#include "support/lists.h"
#include "support/rig.h"

enum { MOST_SECRETS = 600, ROUNDS = 12 };

typedef struct {
    int branches;
    int score;
    Total bound;
} Counted;

static Counted count_plainly(const Search *search, const Position *position, int column, int cap) {
    const Game *game = search->game;
    const bool hit = game->goal == GOAL_HIT;
    const Code guess = table_guess(position->table, column);
    int sizes[FEW_REPLIES] = {0};
    for (int i = 0; i < position->count; i++)
        sizes[score(guess, position_code(position, i), game->rules)]++;
    Counted counted = {.score = hit ? 2 * sizes[reply_win(game->rules)] : 0,
                       .bound = position->count};
    const int capacity =
        capacity_within(&search->workers->objective, position->reach, cap_below(cap));
    for (int reply = 0; reply < reply_win(game->rules) + !hit; reply++) {
        const int size = sizes[reply];
        counted.branches += size > 0;
        counted.score += hit ? size > 0 : size == 1;
        if (size > capacity || size == position->count)
            counted.bound = NO_POLICY;
        else if (size)
            counted.bound = min_total(
                counted.bound + size_bound(&search->workers->objective, position->reach, size),
                NO_POLICY);
    }
    return counted;
}

/* Returns the least bound of any guess. */
static Total check_scan(Search *search, Position *position) {
    const Scan scan = scan_position(search->workers, position);
    position->reach = scan.reach;
    Counted most = {.bound = NO_POLICY};
    for (int column = 0; column < search->game->guess_count; column++) {
        Counted counted = count_plainly(search, position, column, UNCAPPED);
        most = (Counted){max_int(most.branches, counted.branches),
                         max_int(most.score, counted.score), min_total(most.bound, counted.bound)};
    }
    assert_int_equal(scan.reach.branches, most.branches);
    assert_int_equal(scan.bound, scan_base(search->game->goal, position->count) - most.score);
    assert_int_equal(count_plainly(search, position, scan.column, UNCAPPED).score, most.score);
    return most.bound;
}

static bool keeps_together(const Search *search, const Position *position, int coarse, int fine) {
    int reply_of[FEW_REPLIES] = {0};
    for (int i = 0; i < position->count; i++) {
        int *known = &reply_of[score(table_guess(position->table, fine), position_code(position, i),
                                     search->game->rules)];
        int reply = 1 + score(table_guess(position->table, coarse), position_code(position, i),
                              search->game->rules);
        if (*known && *known != reply)
            return false;
        *known = reply;
    }
    return true;
}

static void check_dominance(Search *search, const Position *position, Candidates *list) {
    const int finer = list->items[0].column;
    drop_dominated(search->workers, list, position, finer);
    for (const Candidate *item = list->items; item < list->items + list->count; item++) {
        bool spared = item->column == finer;
        for (int i = 0; search->game->goal == GOAL_HIT && i < position->count; i++)
            spared |= member_column(position, i) == item->column;
        assert_int_equal(is_alive(list, item),
                         spared || !keeps_together(search, position, item->column, finer));
    }
}

static void check_survey(Search *search, const Position *position, int cap, Total budget) {
    Frame *frame = frame_push(search->workers);
    Group group;
    Candidates list =
        candidates_list(search->workers, frame, position, ALL_GUESSES, cap, budget, &group);
    int under_budget = 0;
    for (int column = 0; column < search->game->guess_count; column++) {
        const Total bound = count_plainly(search, position, column, cap).bound;
        under_budget += bound < budget;
        assert_true(bound < budget || bound >= list.others);
    }
    assert_int_equal(list.count, under_budget);
    assert_true(list.others >= budget);
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        assert_int_equal(item->bound, count_plainly(search, position, item->column, cap).bound);
    if (list.count && position->table->replies)
        check_dominance(search, position, &list);
    frame_pop(search->workers);
}

static void check_subsets(Search *search, const Position *position, int column) {
    if (position->count > MOST_IN_SUBSET)
        return;
    const Rules rules = search->game->rules;
    Subset expected[FEW_REPLIES] = {0};
    for (int i = 0; i < position->count; i++) {
        const Reply reply =
            score(table_guess(position->table, column), position_code(position, i), rules);
        expected[reply].words[i / 64] |= UINT64_C(1) << i % 64;
    }
    const Replies replies = worker_replies(search->workers, position, column);
    Subset found[FEW_REPLIES] = {0};
    position->table->kernel->subsets(replies, position->count, reply_win(rules), found);
    assert_memory_equal(found, expected, sizeof found);
}

/* A glance at the guesses of most parts must never claim more than a look at all of them. Returns
 * how many glances raised a bound. */
static int check_glances(Search *search, Position part, int cap) {
    Worker *worker = search->workers;
    const Total known = position_bound(&part, cap).total;
    const Total whole =
        max_total(known, bound_by_guesses(worker, &part, cap, &(Scanning){0}).total);
    Scanning scanning = {0};
    int raised = 0;
    for (int few_parts = min_int(part.count - 1, MOST_COUNTED); few_parts > 1; few_parts--) {
        const Value value = bound_by_best_guesses(worker, &part, cap, known, few_parts, &scanning);
        assert_true(value.total <= whole);
        raised += value.total > known;
    }
    assert_int_equal(max_total(known, bound_by_guesses(worker, &part, cap, &scanning).total),
                     whole);
    check_scan(search, &part);
    return raised;
}

static int check_sorted_table(Search *search, Position position, unsigned *seed) {
    enum { PARTS = 6, LARGEST = 24 };
    ReplyTable *table = table_acquire_by_parts(search->workers, &position);
    int raised = 0;
    for (int i = 0; table && i < PARTS; i++) {
        Position part = position;
        part.count = 3 + rand_r(seed) % (min_int(position.count, LARGEST) - 2);
        part.rows += rand_r(seed) % (position.count - part.count + 1);
        part.key = fingerprint_of_number(rand_r(seed));
        raised += check_glances(search, part, i % 3 ? UNCAPPED : 2);
    }
    table_release(search->workers, table);
    return raised;
}

static int check_kernel(const Game *game, const char *kernel, bool stored, unsigned seed) {
    static const int SIZES[] = {3, 5, 9, 14, 15, 30, 64, 65, 128, 130, 254, 255, 256, MOST_SECRETS};
    Tuning tuning = DEFAULT_TUNING;
    tuning.symmetry_rounds = 0;
    /* Several slices to a pass. */
    tuning.scored_slice_bits = 12;
    tuning.first_vectors = 1;
    Rig rig =
        rig_open(game, kernel, stored, (SearchOptions){.tuning = &tuning, .table_bytes = 1 << 20});
    Search *search = rig.search;
    int raised = 0;
    for (int round = 0; round < COUNT_OF(SIZES); round++) {
        Position position = rig.start;
        position.count = min_int(SIZES[round], position.count);
        position.rows += rand_r(&seed) % (game->secret_count - position.count + 1);
        const Total least = check_scan(search, &position);
        check_survey(search, &position, UNCAPPED, least + rand_r(&seed) % (2 + position.count / 4));
        check_survey(search, &position, 2 + rand_r(&seed) % 3, NO_POLICY);
        check_subsets(search, &position, rand_r(&seed) % game->guess_count);
        raised += check_sorted_table(search, position, &seed);
    }
    rig_close(&rig);
    return raised;
}

static void kernels_count_rightly(void **state) {
    (void)state;
    static const int SYMBOLS[] = {30, 20, 8, 6, 5, 4};
    int raised = 0;
    for (unsigned round = 0, seed = 1; round < ROUNDS; round++) {
        const int length = 1 + (int)round % COUNT_OF(SYMBOLS);
        CodeList secrets = random_list(&seed, MOST_SECRETS, length, SYMBOLS[length - 1]);
        const GameSpec spec = {.pool = "secrets",
                               .goal = round < ROUNDS / 2 ? "hit" : "identify",
                               .secret_list = &secrets};
        Game *game = NULL;
        hb_error error;
        assert_int_equal(game_create(&spec, &game, &error), HB_OK);
        for (unsigned i = 0; usable_kernels()[i]; i++)
            raised += check_kernel(game, usable_kernels()[i], (round + i) % 3, seed);
        game_free(game);
        free(secrets.codes);
    }
    assert_true(raised > ROUNDS);
}

/* Estimates share a word with the bounds, and must not carry into them. */
static void bounds_hold_for_a_million_secrets(void **state) {
    (void)state;
    Game *game = NULL;
    hb_error error;
    const GameSpec spec = {.preset = "mastermind", .symbols = 34, .replies = "hits"};
    assert_int_equal(game_create(&spec, &game, &error), HB_OK);
    CodeList guesses = list_of("0012 3456");
    Game few = *game;
    few.goal = GOAL_IDENTIFY;
    few.guesses = guesses.codes;
    few.guess_count = guesses.count;
    Tuning tuning = DEFAULT_TUNING;
    tuning.symmetry_rounds = 0;
    Rig rig = rig_open(&few, NULL, false, (SearchOptions){.tuning = &tuning});
    check_scan(rig.search, &rig.start);
    check_survey(rig.search, &rig.start, UNCAPPED, NO_POLICY);
    rig_close(&rig);
    free(guesses.codes);
    game_free(game);
}

static void check_counts(const Slice *slice, const ReplyTable *table) {
    static PartSizes sizes;
    memset(sizes, 0, sizeof sizes);
    table->kernel->count(slice, sizes);
    for (int column = 0; column < table->columns; column++) {
        for (int row = 0; row < slice->count; row++)
            sizes[reply_at(slice_replies(slice, column), row)][column]--;
        for (int reply = 0; reply <= slice->win; reply++)
            assert_int_equal(sizes[reply][column], 0);
    }
}

static void check_replies(const Game *game, const char *kernel) {
    Rig rig = rig_open(game, kernel, true, (SearchOptions){0});
    const ReplyTable *table = rig.table;
    const Slice slice = table_slice(table, table->every_row, table->rows, 0, table->width, NULL);
    for (int column = 0; column < (int)table->width; column++)
        for (int row = 0; row < table->rows; row++)
            assert_int_equal(reply_at(slice_replies(&slice, column), row),
                             column < table->columns ? score(table_guess(table, column),
                                                             table_secret(table, row), game->rules)
                                                     : 0);
    if (has_few_replies(game->rules))
        check_counts(&slice, table);
    rig_close(&rig);
}

static void kernels_score_as_the_rules_do(void **state) {
    (void)state;
    static const int SYMBOLS[] = {2, 3, 6, 36, MAX_SYMBOLS};
    unsigned seed = 1;
    for (int length = 1; length <= MAX_LENGTH; length++)
        for (int i = 0; i < 3 * COUNT_OF(SYMBOLS); i++) {
            if (i % 3 == REPLIES_PLACES && length > MAX_PLACES)
                continue;
            CodeList codes = random_list(&seed, 150, length, SYMBOLS[i / 3]);
            const Alphabet alphabet = alphabet_of_size(SYMBOLS[i / 3]);
            const GameSpec spec = {.alphabet = &alphabet,
                                   .pool = "secrets",
                                   .replies = replies_name(i % 3),
                                   .secret_list = &codes};
            Game *game = NULL;
            hb_error error;
            assert_int_equal(game_create(&spec, &game, &error), HB_OK);
            for (const char *const *kernel = usable_kernels(); *kernel; kernel++)
                check_replies(game, *kernel);
            game_free(game);
            free(codes.codes);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_count_rightly),
                                       cmocka_unit_test(bounds_hold_for_a_million_secrets),
                                       cmocka_unit_test(kernels_score_as_the_rules_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
