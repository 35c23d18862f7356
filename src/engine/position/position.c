#include "engine/position/position.h"

#include <stdlib.h>
#include <string.h>

#include "engine/game/history.h"
#include "engine/position/allowed.h"
#include "engine/system/batch.h"

static void add_history(Position *position) {
    if (history_matters(position_game(position)) && position->count > 1)
        position->key = fingerprint_add(position->key, history_key(position, NULL));
}

/* Adds to the key and the weight. */
static void add_secret(Position *position, const ReplyTable *table, Row row) {
    position->key = fingerprint_add(position->key, table->prints[row]);
    position->weight += table->weights ? table->weights[row] : 1;
}

static void sum_up(Position *position) {
    for (int i = 0; i < position->count; i++)
        add_secret(position, position->table, position->rows[i]);
    add_history(position);
}

Position position_at_start(const ReplyTable *table) {
    Position position = {.table = table,
                         .rows = table->every_row,
                         .count = table->rows,
                         .history.last.guess = NO_CODE,
                         .reach = reach_of_rules(table->game)};
    sum_up(&position);
    return position;
}

Position *position_follow(const Position *from, const Step *steps, int count) {
    const int depth = from->depth + count;
    Position *position =
        malloc(sizeof *position + (depth + 1) * sizeof(History) + from->count * sizeof(Row));
    if (!position)
        return NULL;
    History *history = (History *)(position + 1);
    const History *earlier = &from->history;
    for (int at = from->depth; at >= 0; at--, earlier = earlier->before)
        history[at].last = earlier->last;
    for (int i = 0; i < count; i++)
        history[from->depth + 1 + i].last = steps[i];
    for (int at = 0; at <= depth; at++)
        history[at].before = at ? &history[at - 1] : NULL;
    Row *rows = (Row *)(history + depth + 1);
    *position = (Position){.table = from->table,
                           .rows = rows,
                           .depth = depth,
                           .history = history[depth],
                           .reach = from->reach};
    for (int i = 0; i < from->count; i++)
        if (history_fits(steps, count, position_code(from, i), position_game(from)->rules))
            rows[position->count++] = from->rows[i];
    sum_up(position);
    return position;
}

Position position_subset(const Position *position, const Row *rows, int count) {
    Position subset = {
        position->table,         rows, count, position->depth, .history = position->history,
        .reach = position->reach};
    sum_up(&subset);
    return subset;
}

void position_steps(const Position *position, Step *steps) {
    const History *history = &position->history;
    for (int at = position->depth; at-- > 0; history = history->before)
        steps[at] = history->last;
}

static int compare_secrets(const void *left, const void *right) {
    return (int)*(const SecretIndex *)left - (int)*(const SecretIndex *)right;
}

void position_secrets(const Position *position, SecretIndex *secrets) {
    for (int i = 0; i < position->count; i++)
        secrets[i] = (SecretIndex)position_secret(position, i);
    if (position->table->weights)
        qsort(secrets, position->count, sizeof *secrets, compare_secrets);
}

bool position_is_over(const Position *position) {
    const Game *game = position_game(position);
    return game->goal == GOAL_HIT ? position->history.last.reply == reply_win(game->rules)
                                  : position->count == 1;
}

bool column_tells(const Position *position, int column) {
    const Game *game = position_game(position);
    uint8_t buffer[sizeof(Reply)];
    const Reply first =
        reply_at(table_replies(position->table, position->rows, 1, column, buffer), 0);
    for (int i = 1; i < position->count; i++)
        if (reply_at(table_replies(position->table, position->rows + i, 1, column, buffer), 0) !=
            first)
            return true;
    return game->goal == GOAL_HIT && first == reply_win(game->rules);
}

/* These two sort the rows by their replies, and begin the parts: each gets its rows, its reply, and
 * the key and weight of its secrets. They return their number. */

/* Up to this many replies, a counting sort has a counter for each. */
enum { COUNTED_REPLIES = 729 };

typedef struct {
    int sizes[COUNTED_REPLIES];
    Fingerprint keys[COUNTED_REPLIES];
} Counters;

static inline void count_batch(const Row *rows, const Fingerprint *prints, Placing *placings,
                               Counters *counters, const int size) {
    int replies[BATCH];
    for (int i = 0; i < size; i++)
        replies[i] = placings[i].reply;
    end_loads();
    for (int i = 0; i < size; i++) {
        placings[i].rank = counters->sizes[replies[i]]++;
        counters->keys[replies[i]] = fingerprint_add(counters->keys[replies[i]], prints[rows[i]]);
    }
}

static void weigh_parts(const Position *position, const Placing *placings, size_t replies,
                        Position *parts, int count) {
    Total sums[COUNTED_REPLIES];
    memset(sums, 0, replies * sizeof *sums);
    const Total *weights = position->table->weights;
    const Row *rows = position->rows;
    for (int first = 0, size = position->count; first < size; first += BATCH) {
        int batch[BATCH];
        for (int i = 0; i < BATCH; i++)
            batch[i] = placings[min_int(first + i, size - 1)].reply;
        end_loads();
        for (int i = 0; i < BATCH && first + i < size; i++)
            sums[batch[i]] += weights[rows[first + i]];
    }
    for (int i = 0; i < count; i++)
        parts[i].weight = sums[parts[i].history.last.reply];
}

static inline void place_batch(const Row *from, const Placing *placings, const int *starts, Row *to,
                               const int size) {
    int places[BATCH];
    for (int i = 0; i < size; i++)
        places[i] = starts[placings[i].reply] + placings[i].rank;
    end_loads();
    for (int i = 0; i < size; i++)
        to[places[i]] = from[i];
}

static int sort_by_counting(const Position *position, Placing *placings, Row *rows,
                            Position *parts) {
    const int size = position->count;
    const int batched = size - size % BATCH;
    const Row *from = position->rows;
    const Fingerprint *prints = position->table->prints;
    const size_t replies = reply_win(position_game(position)->rules) + 1;
    Counters counters;
    memset(counters.sizes, 0, replies * sizeof *counters.sizes);
    memset(counters.keys, 0, replies * sizeof *counters.keys);
    for (int i = 0; i < batched; i += BATCH)
        count_batch(from + i, prints, placings + i, &counters, BATCH);
    for (int i = batched; i < size; i++)
        count_batch(from + i, prints, placings + i, &counters, 1);
    int starts[COUNTED_REPLIES];
    int found[COUNTED_REPLIES + 1];
    int count = 0;
    for (int reply = 0, start = 0; reply < (int)replies; start += counters.sizes[reply++]) {
        starts[reply] = start;
        found[count] = reply;
        count += counters.sizes[reply] > 0;
    }
    for (int i = 0; i < batched; i += BATCH)
        place_batch(from + i, placings + i, starts, rows, BATCH);
    for (int i = batched; i < size; i++)
        place_batch(from + i, placings + i, starts, rows, 1);
    for (int i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): it miscounts them. */
        parts[i].rows = rows + starts[found[i]];
        parts[i].count = counters.sizes[found[i]];
        parts[i].key = counters.keys[found[i]];
        parts[i].weight = parts[i].count;
        parts[i].history.last.reply = (Reply)found[i];
    }
    if (position->table->weights)
        weigh_parts(position, placings, replies, parts, count);
    return count;
}

static int compare_keys(const void *left, const void *right) {
    const Row one = *(const Row *)left;
    const Row other = *(const Row *)right;
    return (one > other) - (one < other);
}

/* Counts by the high bits, and then sorts keys that have the low ones above the member. */
static int sort_by_keys(const Position *position, const Placing *placings, Row *restrict rows,
                        Position *restrict parts) {
    enum { LOWS = INT32_MAX / MAX_CODES + 1 };
    const int size = position->count;
    const int highs = reply_win(position_game(position)->rules) / LOWS + 1;
    int ends[MAX_REPLIES / LOWS + 2];
    memset(ends, 0, (highs + 1) * sizeof *ends);
    for (int i = 0; i < size; i++)
        ends[placings[i].reply / LOWS + 1]++;
    for (int high = 1; high < highs; high++)
        ends[high] += ends[high - 1];
    for (int i = 0; i < size; i++)
        rows[ends[placings[i].reply / LOWS]++] = placings[i].reply % LOWS * MAX_CODES + i;
    for (int high = 0, start = 0; high < highs; start = ends[high++])
        if (ends[high] - start > 1)
            qsort(rows + start, ends[high] - start, sizeof *rows, compare_keys);
    int count = 0;
    for (int i = 0; i < size; i++) {
        const Row member = rows[i] % MAX_CODES;
        if (!count || parts[count - 1].history.last.reply != placings[member].reply)
            parts[count++] =
                (Position){.rows = rows + i, .history.last.reply = placings[member].reply};
        parts[count - 1].count++;
        rows[i] = position->rows[member];
        add_secret(&parts[count - 1], position->table, rows[i]);
    }
    return count;
}

/* Each reply is on a cache line of its own, so they are fetched in a loop that does nothing else,
 * which has many on their way at once. */
int position_split(const Position *position, int column, Placing *restrict spare,
                   Row *restrict rows, Position *restrict parts) {
    const ReplyTable *table = position->table;
    const Replies replies = position_replies(position, column, (uint8_t *)rows);
    for (int i = 0, size = position->count; i < size; i++)
        spare[i].reply = reply_at(replies, i);
    const int count = reply_win(table->game->rules) < COUNTED_REPLIES
                          ? sort_by_counting(position, spare, rows, parts)
                          : sort_by_keys(position, spare, rows, parts);
    const Code guess = table_guess(table, column);
    for (Position *part = parts; part < parts + count; part++) {
        part->table = table;
        part->depth = position->depth + 1;
        part->history.last.guess = guess;
        part->history.before = &position->history;
        part->reach = position->reach;
        add_history(part);
    }
    return count;
}

Split split_create(const Position *position, int guess) {
    const Rules rules = position_game(position)->rules;
    const size_t most = most_parts(position_game(position), position->count);
    Position *parts =
        malloc(most * sizeof *parts + position->count * (sizeof(Row) + sizeof(Placing)));
    if (!parts)
        return (Split){0};
    Row *rows = (Row *)(parts + most);
    const int count = position_split(position, table_column_of(position->table, guess),
                                     (Placing *)(rows + position->count), rows, parts);
    for (int i = 1; i < count; i++) {
        const Position moving = parts[i];
        int at = i;
        for (; at > 0 && reply_compare(parts[at - 1].history.last.reply, moving.history.last.reply,
                                       rules) > 0;
             at--)
            parts[at] = parts[at - 1];
        parts[at] = moving;
    }
    return (Split){parts, count};
}
