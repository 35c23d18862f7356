/* The scans and listings under weights or many replies, on each kernel against plain sums, on sets
 * too large for a brute force. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engine/search/candidates.h"
#include "engine/search/static_bounds.h"
#include "engine/system/array.h"
#include "support/lists.h"
#include "support/random_game.h"
#include "support/rig.h"

enum { MOST_SECRETS = 560, ROUNDS = 24 };

typedef struct {
    Total if_perfect; /* see static_bounds.c */
    Total by_sizes;   /* with the size bound for each part */
    int branches;
} Sums;

static Sums sum_plainly(const Search *search, const Position *position, int column) {
    const Game *game = search->game;
    const Objective *objective = &search->workers->objective;
    const Code guess = table_guess(position->table, column);
    Reply replies[MOST_SECRETS];
    for (int i = 0; i < position->count; i++)
        replies[i] = score(guess, position_code(position, i), game->rules);
    Sums sums = {position->weight, position->weight, 0};
    bool seen[MAX_REPLIES] = {0};
    for (int first = 0; first < position->count; first++) {
        if (seen[replies[first]] || is_won(objective, replies[first]))
            continue;
        seen[replies[first]] = true;
        Row rows[MOST_SECRETS];
        Position part = {.table = position->table, .rows = rows, .reach = position->reach};
        Total heaviest = 0;
        for (int i = first; i < position->count; i++) {
            if (replies[i] != replies[first])
                continue;
            rows[part.count++] = position->rows[i];
            part.weight += member_weight(objective, position, i);
            heaviest = max_total(heaviest, member_weight(objective, position, i));
        }
        sums.branches++;
        sums.if_perfect +=
            game->goal == GOAL_HIT ? 2 * part.weight - heaviest : (part.count > 1) * part.weight;
        sums.by_sizes += part.count < position->count
                             ? bound_by_size(objective, &part, MAX_CODES).total
                             : NO_POLICY;
    }
    return sums;
}

/* Returns the least bound by sizes. */
static Total check_scan(Search *search, Position *position) {
    const Scan scan = scan_position(search->workers, position);
    position->reach = scan.reach;
    Sums least = {NO_POLICY, NO_POLICY, 0};
    for (int column = 0; column < search->game->guess_count; column++) {
        const Sums sums = sum_plainly(search, position, column);
        assert_true(sums.branches <= scan.reach.branches);
        least.if_perfect = min_total(least.if_perfect, sums.if_perfect);
        least.by_sizes = min_total(least.by_sizes, sums.by_sizes);
    }
    assert_int_equal(scan.bound, least.if_perfect);
    assert_int_equal(sum_plainly(search, position, scan.column).if_perfect, least.if_perfect);
    return least.by_sizes;
}

static void check_listing(Search *search, const Position *position, Total budget) {
    Group group;
    const Candidates list = candidates_list(search->workers, frame_push(search->workers), position,
                                            ALL_GUESSES, UNCAPPED, budget, &group);
    Total bounds[MOST_SECRETS];
    for (int column = 0; column < search->game->guess_count; column++)
        bounds[column] = list.others;
    for (const Candidate *item = list.items; item < list.items + list.count; item++)
        bounds[item->column] = item->bound;
    assert_true(list.others >= budget);
    for (int column = 0; column < search->game->guess_count; column++)
        assert_true(bounds[column] <= sum_plainly(search, position, column).by_sizes);
    frame_pop(search->workers);
}

/* A pass over such a table stops early. */
static void check_sorted_table(Search *search, Position position, Total budget) {
    ReplyTable *table = table_acquire_by_parts(search->workers, &position);
    if (table) {
        check_scan(search, &position);
        check_listing(search, &position, budget);
    }
    table_release(search->workers, table);
}

static int parts_plainly(const Slice *slice, int column) {
    bool seen[BYTE_MOST] = {0};
    int parts = 0;
    for (int i = 0; i < slice->count; i++) {
        const Reply reply = reply_at(slice_replies(slice, column), i);
        parts += !seen[reply];
        seen[reply] = true;
    }
    return parts;
}

/* Asks for just the most parts that a guess makes, so that giving up early has no slack. */
static void check_network(const Position *position) {
    const ReplyTable *table = position->table;
    if (!table->replies || reply_win(table->game->rules) >= BYTE_MOST ||
        position->count > MOST_IN_NETWORK)
        return;
    const Slice slice = table_slice(table, position->rows, position->count, 0, table->width, NULL);
    int most = 0;
    int expected = 0;
    for (int column = 0; column < table->columns; column++) {
        const int parts = parts_plainly(&slice, column);
        expected = parts > most ? 1 : expected + (parts == most);
        most = max_int(most, parts);
    }
    Sifted sifted;
    for (size_t column = 0; column < slice.width;) {
        column = table->kernel->sift_by_parts(&slice, most, column, &sifted);
        for (; sifted.passed; sifted.passed &= sifted.passed - 1, expected--)
            assert_int_equal(sifted.losses[__builtin_ctzll(sifted.passed)], slice.count - most);
    }
    assert_int_equal(expected, 0);
}

static void check_kernel(const Game *game, const char *kernel, bool stored, unsigned seed) {
    /* In the small sets of look-alikes, many guesses that cannot win come close to the best. */
    static const int SIZES[] = {3,  7,  9,  11,  13,  14,  16,  18,  20, 23,
                                26, 30, 41, 100, 255, 256, 300, 512, 513};
    Tuning tuning = DEFAULT_TUNING;
    tuning.symmetry_rounds = 0;
    /* Several slices to a pass. */
    tuning.scored_slice_bits = 12;
    tuning.first_vectors = 1;
    Rig rig =
        rig_open(game, kernel, stored, (SearchOptions){.tuning = &tuning, .table_bytes = 1 << 20});
    Search *search = rig.search;
    for (int round = 0; round < COUNT_OF(SIZES); round++) {
        Row secrets[MOST_SECRETS];
        const int count = min_int(SIZES[round], game->secret_count);
        const int first = rand_r(&seed) % (game->secret_count - count + 1);
        for (int i = 0; i < count; i++)
            secrets[i] = (Row)(first + i);
        Position position = rig_position(&rig, secrets, count);
        check_network(&position);
        const Total least = check_scan(search, &position);
        check_listing(search, &position, least + 1 + position.weight * (rand_r(&seed) % 3) / 16);
        if (has_few_replies(game->rules))
            check_sorted_table(search, position, least + 1);
    }
    rig_close(&rig);
}

static void give_weights(Game *game, int kind, unsigned *seed) {
    Total weights[MOST_SECRETS];
    for (int i = 0; i < game->secret_count; i++)
        weights[i] = kind == 0   ? 1000 + rand_r(seed) % 100
                     : kind == 1 ? (1LL << rand_r(seed) % 20) - 1
                                 : MAX_TOTAL_WEIGHT / MOST_SECRETS / (1 + rand_r(seed) % 3);
    hb_error error;
    assert_int_equal(game_set_weights(game, weights, &error), HB_OK);
}

static void kernels_sift_rightly(void **state) {
    (void)state;
    enum { UNWEIGHTED = 3 };
    for (unsigned round = 0, seed = 1; round < ROUNDS; round += THINNING) {
        const int kind = (int)round / 2 % 4;
        CodeList secrets = random_list(&seed, MOST_SECRETS, 4 + (int)round / 8, 8);
        const GameSpec spec = {.pool = "secrets",
                               .goal = round % 2 ? "hit" : "identify",
                               .replies = kind == UNWEIGHTED || rand_r(&seed) % 2 ? "places" : NULL,
                               .secret_list = &secrets};
        Game *game = NULL;
        hb_error error;
        assert_int_equal(game_create(&spec, &game, &error), HB_OK);
        if (kind != UNWEIGHTED)
            give_weights(game, kind, &seed);
        for (unsigned i = 0; usable_kernels()[i]; i++)
            check_kernel(game, usable_kernels()[i], (round + i) % 3, seed);
        game_free(game);
        free(secrets.codes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kernels_sift_rightly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
