/* A shortlist has some of the position's own secrets, and the guesses that did best in a screening.
 * In a large position they then go through heats: each rates those that are left on a larger sample
 * of the secrets, and keeps the best. The samples depend on the position alone, so a policy is the
 * same on any number of threads. */
#include "engine/policy/shortlist.h"

#include <stdlib.h>
#include <string.h>

#include "engine/policy/screen.h"
#include "engine/position/allowed.h"

enum {
    FIRST_HEAT_SIZE = 128, /* in secrets */
    HEAT_GROWTH = 4,
    FEWEST_GUESSES = 8,
    RATING_PERCENT = 20, /* of the work; the rest is for screening */
    CHECKING_WORK = 8,   /* to tell whether a restriction allows a guess */
};

/* Takes one at random from each of `wanted` equal stretches of the list, so they keep their order.
 * `drawn` may be the list. Returns their number. */
static int draw(const int32_t *list, int count, int wanted, uint64_t seed, int32_t *drawn) {
    wanted = min_int(wanted, count);
    for (int i = 0, start = 0; i < wanted; i++) {
        const int end = (int)((i + 1LL) * count / wanted);
        drawn[i] = list[start + ((scramble(seed + i) >> 32) * (end - start) >> 32)];
        start = end;
    }
    return wanted;
}

/* Up to `size` of its secrets, whose rows go in `rows`. Its key and weight stay those of them all.
 */
static Position sample_of(const Position *position, int size, Row *rows) {
    Position sample = *position;
    sample.rows = rows;
    sample.count = draw(position->rows, position->count, size, position->key.low ^ size, rows);
    return sample;
}

static int by_column(const void *left, const void *right) {
    return *(const Column *)left - *(const Column *)right;
}

/* Merges two ascending lists, without repeats. Returns the number. */
static int merge(const Column *one, int ones, const Column *other, int others, Column *merged) {
    int count = 0;
    for (int i = 0, j = 0; i < ones || j < others; count++) {
        merged[count] = j == others || (i < ones && one[i] < other[j]) ? one[i] : other[j];
        i += i < ones && one[i] == merged[count];
        j += j < others && other[j] == merged[count];
    }
    return count;
}

/* Under a restriction every guess must be checked before any can be screened. Where the work does
 * not cover that, the secrets will do, since they are always allowed. -1 if out of memory. */
static int screen_allowed(const Position *position, int wanted, long long work, Column *columns) {
    const Game *game = position_game(position);
    /* Of many more secrets than there are replies, most guesses would make every part. */
    Row rows[MOST_SCREENED];
    Position sample =
        sample_of(position, min_int(MOST_SCREENED, 2 * reply_win(game->rules) + 1), rows);
    if (position_allows_all(position))
        return screen_guesses(&sample, wanted, work, columns);
    if (!history_matters(game) || work < 1LL * CHECKING_WORK * game->guess_count)
        return 0;
    ReplyTable *table = position_cut_table(&sample, NULL, 0);
    const int count = table ? screen_guesses(&sample, wanted, work, columns) : -1;
    table_free(table);
    return count;
}

/* Half are secrets, if there are so many. False if out of memory. */
static bool list_entrants(const Position *position, int wanted, long long work, Shortlist *list) {
    Column *members = malloc((position->count + wanted) * sizeof *members);
    list->columns = malloc(wanted * sizeof *list->columns);
    if (!members || !list->columns) {
        free(members);
        return false;
    }
    int member_count = 0;
    for (int i = 0; i < position->count; i++)
        if (member_column(position, i) != NO_COLUMN)
            members[member_count++] = member_column(position, i);
    Column *others = members + member_count;
    const int other_count =
        screen_allowed(position, wanted - min_int(member_count, wanted / 2), work, others);
    if (other_count >= 0) {
        member_count =
            draw(members, member_count, wanted - other_count, position->key.high, members);
        qsort(members, member_count, sizeof *members, by_column);
        list->count = merge(members, member_count, others, other_count, list->columns);
    }
    free(members);
    return other_count >= 0;
}

static int by_cost(const void *left, const void *right) {
    return (*(const Cost *)left > *(const Cost *)right) -
           (*(const Cost *)left < *(const Cost *)right);
}

/* `costs` has room for as many again. */
static void keep_cheapest(Shortlist *list, Cost *costs, int wanted) {
    Cost *sorted = memcpy(costs + list->count, costs, list->count * sizeof *costs);
    qsort(sorted, list->count, sizeof *sorted, by_cost);
    const Cost limit = sorted[wanted - 1];
    int at_limit = wanted;
    for (int i = 0; i < list->count; i++)
        at_limit -= costs[i] < limit;
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (costs[i] < limit || (costs[i] == limit && at_limit-- > 0))
            list->columns[kept++] = list->columns[i];
    list->count = kept;
}

static hb_status run_heat(const Heuristic *heuristic, const Position *position, int size,
                          int wanted, int threads, Shortlist *list) {
    Row *rows = malloc(size * sizeof *rows);
    Cost *costs = malloc(2 * sizeof *costs * list->count);
    ReplyTable *table = NULL;
    hb_status status = HB_ERROR;
    if (rows && costs) {
        Position sample = sample_of(position, size, rows);
        if ((table = position_cut_table(&sample, list->columns, list->count)))
            status = rate_columns(heuristic->rating, &sample, threads, &heuristic->stop, costs);
    }
    if (!status)
        keep_cheapest(list, costs, wanted);
    table_free(table);
    free(costs);
    free(rows);
    return status;
}

/* How many guesses can be rated on so many secrets. A secret may enter twice, once as a guess that
 * passed the screening. */
static int affordable(const Game *game, int secrets, long long work) {
    const long long guesses = work / rating_work(game, secrets);
    return (int)max_total(min_total(guesses, 2LL * game->guess_count), FEWEST_GUESSES);
}

hb_status shortlist_draw(const Heuristic *heuristic, const Position *position, int threads,
                         Shortlist *list) {
    const Game *game = position_game(position);
    const int count = position->count;
    int heats = 0;
    for (int size = FIRST_HEAT_SIZE; 2 * size < count; size *= HEAT_GROWTH)
        heats++;
    /* The heats and the final rating, on all the secrets, have equal shares. */
    const long long work = heuristic->effort * count;
    const long long share = work * RATING_PERCENT / 100 / (heats + 1);
    int size = heats ? FIRST_HEAT_SIZE : count;
    *list = (Shortlist){0};
    if (!list_entrants(position, affordable(game, size, share), work - share * (heats + 1), list))
        return HB_ERROR;
    hb_status status = HB_OK;
    for (; !status && heats--; size *= HEAT_GROWTH) {
        const int wanted = affordable(game, heats ? size * HEAT_GROWTH : count, share);
        if (wanted < list->count)
            status = run_heat(heuristic, position, size, wanted, threads, list);
    }
    return status;
}

ReplyTable *shortlist_table(const ReplyTable *whole) {
    Column *order = calloc(whole->columns, sizeof *order);
    if (!order)
        return NULL;
    for (int i = 0; i < whole->columns; i++) {
        const int other = (int)(scramble(i + GOLDEN_GAMMA) % (i + 1U));
        order[i] = order[other];
        order[other] = i;
    }
    ReplyTable *table = table_cut(whole, whole->every_row, whole->rows, order, whole->columns);
    free(order);
    return table;
}
