#include "position/position.h"

#include <stdlib.h>
#include <string.h>

#include "game/history.h"
#include "position/allowed.h"

/* Fills in the key and the weight. */
static inline void sum_up(Position *position) {
    const ReplyTable *table = position->table;
    Fingerprint key = {0};
    Total weight = table->weights ? 0 : position->count;
    for (int i = 0; i < position->count; i++)
        key = fingerprint_add(key, table->prints[position->rows[i]]);
    for (int i = 0; table->weights && i < position->count; i++)
        weight += table->weights[position->rows[i]];
    if (history_matters(table->game) && position->count > 1)
        key = fingerprint_add(key, history_key(position, NULL));
    position->key = key;
    position->weight = weight;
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

/* A counting sort. Each reply is on a cache line of its own, so they are fetched in a loop that
 * does nothing else, which has many on their way at once. */
int position_split(const Position *position, int column, Reply *restrict spare, Row *restrict rows,
                   Position *restrict parts) {
    const ReplyTable *table = position->table;
    const int size = position->count;
    const Replies replies = position_replies(position, column, (uint8_t *)rows);
    for (int i = 0; i < size; i++)
        spare[i] = reply_at(replies, i);
    int starts[MAX_REPLIES];
    memset(starts, 0, (reply_win(table->game->rules) + 1) * sizeof *starts);
    for (int i = 0; i < size; i++)
        starts[spare[i]]++;
    int count = 0;
    for (int reply = 0, start = 0; start < size; reply++) {
        parts[count].rows = rows + start;
        parts[count].count = starts[reply];
        parts[count].history.last.reply = (Reply)reply;
        count += starts[reply] > 0;
        start += starts[reply];
        starts[reply] = start - starts[reply];
    }
    for (int i = 0; i < size; i++)
        rows[starts[spare[i]]++] = position->rows[i];
    const Code guess = table_guess(table, column);
    for (Position *part = parts; part < parts + count; part++) {
        part->table = table;
        part->depth = position->depth + 1;
        part->history.last.guess = guess;
        part->history.before = &position->history;
        part->reach = position->reach;
        sum_up(part);
    }
    return count;
}

Split split_create(const Position *position, int guess) {
    const Rules rules = position_game(position)->rules;
    const size_t most = min_int(reply_win(rules) + 1, position->count);
    Position *parts =
        malloc(most * sizeof *parts + position->count * (sizeof(Row) + sizeof(Reply)));
    if (!parts)
        return (Split){0};
    Row *rows = (Row *)(parts + most);
    const int count = position_split(position, table_column_of(position->table, guess),
                                     (Reply *)(rows + position->count), rows, parts);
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
