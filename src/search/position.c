#include <stdlib.h>
#include <string.h>

#include "search/state.h"

static inline Total weight_of_all(const Objective *objective, const Position *position) {
    if (!objective->weights)
        return position->count;
    Total weight = 0;
    for (int i = 0; i < position->count; i++)
        weight += objective->weights[position->rows[i]];
    return weight;
}

int position_split(const Search *search, const Position *position, int column, uint16_t *rows,
                   Position *parts) {
    const ReplyTable *table = &search->table;
    int sizes[MAX_REPLIES];
    Reply replies[MAX_REPLIES + 1];
    int count = 0;
    memset(sizes, 0, table->reply_count * sizeof *sizes);
    for (int i = 0; i < position->count; i++) {
        replies[count] = table_reply(table, position->rows[i], column);
        count += sizes[replies[count]]++ == 0;
    }
    Position *part_of[MAX_REPLIES];
    for (int i = 0; i < count; i++) {
        parts[i] = (Position){
            .rows = rows, .reach = position->reach, .key = search->salt, .reply = replies[i]};
        part_of[replies[i]] = &parts[i];
        rows += sizes[replies[i]];
    }
    for (int i = 0; i < position->count; i++) {
        const uint16_t row = position->rows[i];
        Position *part = part_of[table_reply(table, row, column)];
        ((uint16_t *)part->rows)[part->count++] = row;
        part->key = fingerprint_add(part->key, table->prints[row]);
    }
    for (int i = 0; i < count; i++)
        parts[i].weight = weight_of_all(&search->objective, &parts[i]);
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
    Position position = {
        .rows = secrets, .count = count, .reach = search->objective.reach, .key = search->salt};
    for (int i = 0; i < count; i++)
        secrets[i] = search->table.row_of[secrets[i]];
    position.weight = weight_of_all(&search->objective, &position);
    qsort(secrets, count, sizeof *secrets, compare_rows);
    for (int i = 0; i < count; i++)
        position.key = fingerprint_add(position.key, search->table.prints[secrets[i]]);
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
