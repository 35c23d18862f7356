/* Each kernel against plain counting, on sets too large for a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/array.h"
#include "search/dominance.h"
#include "search/static_bounds.h"
#include "support/lists.h"

enum { MOST_SECRETS = 600, ROUNDS = 12 };

typedef struct {
    int branches;
    int score;
    Total bound;
} Counted;

static Counted count_plainly(const Search *search, const Position *position, int column, int cap) {
    const Game *game = search->game;
    const bool hit = game->goal == GOAL_HIT;
    const Code guess = game->guesses[search->table.guess_of[column]];
    int sizes[FEW_REPLIES] = {0};
    for (int i = 0; i < position->count; i++)
        sizes[score(guess, game->secrets[position->rows[i]], game->rules)]++;
    Counted counted = {.score = hit ? 2 * sizes[reply_win(game->rules)] : 0,
                       .bound = position->count};
    const int capacity = capacity_within(&search->objective, position->reach, cap_below(cap));
    for (int reply = 0; reply < reply_win(game->rules) + !hit; reply++) {
        const int size = sizes[reply];
        counted.branches += size > 0;
        counted.score += hit ? size > 0 : size == 1;
        if (size > capacity || size == position->count)
            counted.bound = NO_POLICY;
        else if (size)
            counted.bound = min_total(
                counted.bound + size_bound(&search->objective, position->reach, size), NO_POLICY);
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
        int *known = &reply_of[table_reply(&search->table, position->rows[i], fine)];
        int reply = 1 + table_reply(&search->table, position->rows[i], coarse);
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
            spared |= search->table.own_column[position->rows[i]] == item->column;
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
    if (list.count)
        check_dominance(search, position, &list);
    frame_pop(search->workers);
}

static void check_kernel(const Game *game, const char *kernel, unsigned seed) {
    static const int SIZES[] = {3, 5, 9, 14, 15, 30, 60, 130, 254, 255, 256, MOST_SECRETS};
    Tuning tuning = DEFAULT_TUNING;
    tuning.symmetry_rounds = 0;
    const SearchOptions options = {
        .threads = 1, .memory = 1 << 20, .kernel = kernel, .tuning = &tuning};
    Search *search = NULL;
    hb_error error;
    assert_int_equal(search_create(game, &options, &(Stop){0}, &search, &error), HB_OK);
    for (int round = 0; round < COUNT_OF(SIZES); round++) {
        Position position = search->root;
        position.count = min_int(SIZES[round], position.count);
        position.rows += rand_r(&seed) % (game->secret_count - position.count + 1);
        const Total least = check_scan(search, &position);
        check_survey(search, &position, UNCAPPED, least + rand_r(&seed) % (2 + position.count / 4));
        check_survey(search, &position, 2 + rand_r(&seed) % 3, NO_POLICY);
    }
    search_free(search);
}

static void kernels_count_rightly(void **state) {
    (void)state;
    static const char *const KERNELS[] = {"portable", "avx2", "avx512"};
    static const int SYMBOLS[] = {30, 20, 8, 6, 5, 4};
    for (unsigned round = 0, seed = 1; round < ROUNDS; round++) {
        const int length = 1 + (int)round % MAX_LENGTH;
        CodeList secrets = random_list(&seed, MOST_SECRETS, length, SYMBOLS[length - 1]);
        const GameSpec spec = {.pool = "secrets",
                               .goal = round < MAX_LENGTH ? "hit" : "identify",
                               .secret_list = &secrets};
        Game *game = NULL;
        hb_error error;
        assert_int_equal(game_create(&spec, &game, &error), HB_OK);
        const Kernel *kernel = NULL;
        for (int i = 0; i < COUNT_OF(KERNELS); i++)
            if (kernel_choose(KERNELS[i], &kernel, &error) == HB_OK)
                check_kernel(game, KERNELS[i], seed);
        game_free(game);
        free(secrets.codes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_count_rightly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
