#include <stdlib.h>
#include <string.h>

#include "search/state.h"

/* Fills in the key and the weight. */
static inline void sum_up(const Search *search, Position *position) {
    const Total *weights = search->objective.weights;
    Fingerprint key = search->salt;
    Total weight = weights ? 0 : position->count;
    for (int i = 0; i < position->count; i++)
        key = fingerprint_add(key, search->table.prints[position->rows[i]]);
    for (int i = 0; weights && i < position->count; i++)
        weight += weights[position->rows[i]];
    position->key = key;
    position->weight = weight;
}

/* A counting sort. */
int position_split(const Search *search, const Position *position, int column, uint16_t *rows,
                   Position *parts) {
    const int size = position->count;
    Reply replies[MAX_CODES];
    int starts[MAX_REPLIES];
    table_column(&search->table, position->rows, size, column, replies);
    memset(starts, 0, search->table.reply_count * sizeof *starts);
    for (int i = 0; i < size; i++)
        starts[replies[i]]++;
    int count = 0;
    for (int reply = 0, start = 0; start < size; reply++) {
        parts[count] = (Position){.rows = rows + start,
                                  .count = starts[reply],
                                  .reach = position->reach,
                                  .reply = (Reply)reply};
        count += starts[reply] > 0;
        start += starts[reply];
        starts[reply] = start - starts[reply];
    }
    for (int i = 0; i < size; i++)
        rows[starts[replies[i]]++] = position->rows[i];
    for (int i = 0; i < count; i++)
        sum_up(search, &parts[i]);
    return count;
}

static int by_reply(const void *left, const void *right, void *rules) {
    return reply_compare(((const Position *)left)->reply, ((const Position *)right)->reply,
                         *(const Rules *)rules);
}

Split split_create(const Search *search, const Position *position, int guess) {
    const ReplyTable *table = &search->table;
    const size_t most = min_int(table->reply_count, position->count);
    Split split = {.parts = malloc(most * sizeof(Position) + position->count * sizeof(uint16_t))};
    if (!split.parts)
        return split;
    split.count = position_split(search, position, table->column_of[guess],
                                 (uint16_t *)(split.parts + most), split.parts);
    qsort_r(split.parts, split.count, sizeof(Position), by_reply, (void *)&search->game->rules);
    return split;
}

static int compare_rows(const void *left, const void *right) {
    return *(const uint16_t *)left - *(const uint16_t *)right;
}

Position position_of(const Search *search, uint16_t *secrets, int count) {
    Position position = {.rows = secrets, .count = count, .reach = search->objective.reach};
    for (int i = 0; i < count; i++)
        secrets[i] = search->table.row_of[secrets[i]];
    qsort(secrets, count, sizeof *secrets, compare_rows);
    sum_up(search, &position);
    return position;
}

Position search_root(const Search *search) {
    return search->root;
}

int position_secret(const Search *search, const Position *position, int member) {
    return search->table.secret_of[position->rows[member]];
}

bool position_is_over(const Search *search, const Position *position) {
    return search->objective.goal == GOAL_HIT ? is_won(&search->objective, position->reply)
                                              : position->count == 1;
}

bool guess_is_allowed(const Search *search, const Position *position, int guess) {
    /* Where only possible secrets may be guessed, the guesses are the secrets. */
    return !search->game->only_possible || bsearch(&search->table.row_of[guess], position->rows,
                                                   position->count, sizeof(uint16_t), compare_rows);
}

bool guess_tells(const Search *search, const Position *position, int guess) {
    const ReplyTable *table = &search->table;
    const Reply first = table_reply(table, position->rows[0], table->column_of[guess]);
    for (int i = 1; i < position->count; i++)
        if (table_reply(table, position->rows[i], table->column_of[guess]) != first)
            return true;
    return is_won(&search->objective, first);
}
