#include "engine/position/reply_table.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/system.h"

/* No guess has this symbol, so the padding matches nothing. */
enum { NO_SYMBOL = UINT8_MAX };

/* Smaller tables come and go too often to be worth pages of their own. */
enum { LEAST_PAGED = 1 << 22 };

static size_t stride_for(Rules rules, size_t width) {
    return width << (reply_win(rules) > UINT8_MAX);
}

size_t table_bytes(Rules rules, int rows, int columns) {
    const unsigned long long bytes = 1ULL * stride_for(rules, padded_width(columns)) * rows;
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

static void *take(char **cursor, size_t bytes) {
    void *taken = *cursor;
    *cursor += (bytes + 7) / 8 * 8;
    return taken;
}

/* One block holds the table and its arrays. Those of the columns are left out where it `shares`
 * another table's, and `game_column` is only in one that has a new order. */
static ReplyTable *table_allocate(ReplyTable shape, bool shares) {
    enum { ARRAYS = 8 };
    const Game *game = shape.game;
    const size_t rows = shape.rows;
    const size_t width = padded_width(shape.columns);
    const size_t row_bytes =
        sizeof(Fingerprint) + sizeof(Total) + sizeof(int) + sizeof(SecretIndex) + sizeof(Row);
    const size_t column_bytes = sizeof(GuessIndex) + sizeof(Column) + game->rules.length;
    ReplyTable *table =
        malloc(sizeof *table + rows * row_bytes + !shares * width * column_bytes + 8UL * ARRAYS);
    if (!table)
        return NULL;
    char *cursor = (char *)(table + 1);
    shape.prints = take(&cursor, rows * sizeof(Fingerprint));
    shape.weights = game->weights ? take(&cursor, rows * sizeof(Total)) : NULL;
    shape.own_column = take(&cursor, rows * sizeof(int));
    shape.secret_of = take(&cursor, rows * sizeof(SecretIndex));
    shape.every_row = take(&cursor, rows * sizeof(Row));
    if (!shares) {
        shape.guess_of = take(&cursor, width * sizeof(GuessIndex));
        shape.symbols = take(&cursor, width * game->rules.length);
    }
    if (!shape.game_column)
        shape.game_column = take(&cursor, width * sizeof(Column));
    shape.width = width;
    shape.stride = stride_for(game->rules, width);
    shape.replies = NULL;
    for (int row = 0; row < shape.rows; row++)
        shape.every_row[row] = (Row)row;
    *table = shape;
    return table;
}

static void spell_guesses(ReplyTable *table) {
    const int length = table->game->rules.length;
    memset(table->symbols, NO_SYMBOL, table->width * length);
    for (int column = 0; column < table->columns; column++) {
        const Code guess = table_guess(table, column);
        for (int place = 0; place < length; place++)
            table->symbols[place * table->width + column] = (uint8_t)code_symbol(guess, place);
    }
}

int table_column_of(const ReplyTable *table, int guess) {
    const int wanted = table->game_column[guess];
    if (table->columns == table->game->guess_count)
        return wanted;
    int low = 0;
    for (int high = table->columns; low < high;) {
        const int middle = (low + high) / 2;
        if (table->game_column[table->guess_of[middle]] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low < table->columns && table->guess_of[low] == guess ? low : NO_COLUMN;
}

static void copy_spelling(ReplyTable *table, const ReplyTable *whole, const Column *columns) {
    const int count = table->columns;
    for (int place = 0; place < table->game->rules.length; place++) {
        const uint8_t *from = whole->symbols + place * whole->width;
        uint8_t *restrict to = table->symbols + place * table->width;
#pragma GCC unroll 4
        for (int column = 0; column < count; column++)
            to[column] = from[columns[column]];
        memset(to + count, NO_SYMBOL, table->width - count);
    }
}

ReplyTable *table_cut(const ReplyTable *whole, const Row *rows, int row_count,
                      const Column *columns, int column_count) {
    ReplyTable shape = *whole;
    shape.rows = row_count;
    shape.columns = columns ? column_count : whole->columns;
    shape.by_parts = false;
    shape.in_game_order &= !columns;
    const bool reorders = columns && column_count == whole->game->guess_count;
    if (reorders)
        shape.game_column = NULL;
    ReplyTable *table = table_allocate(shape, !columns);
    if (!table)
        return NULL;
    for (int column = 0; columns && column < column_count; column++)
        table->guess_of[column] = whole->guess_of[columns[column]];
    for (int column = 0; reorders && column < column_count; column++)
        table->game_column[table->guess_of[column]] = column;
    if (columns)
        copy_spelling(table, whole, columns);
    for (int row = 0; row < row_count; row++) {
        const int own = whole->own_column[rows[row]];
        table->secret_of[row] = whole->secret_of[rows[row]];
        table->prints[row] = whole->prints[rows[row]];
        table->own_column[row] =
            columns && own != NO_COLUMN ? table_column_of(table, whole->guess_of[own]) : own;
        if (table->weights)
            table->weights[row] = whole->weights[rows[row]];
    }
    return table;
}

typedef struct {
    uint64_t key;
    int index;
} Keyed;

static int highest_key_first(const void *left, const void *right) {
    const Keyed *one = left;
    const Keyed *other = right;
    return one->key == other->key ? one->index - other->index : one->key < other->key ? 1 : -1;
}

static void order_rows(ReplyTable *table, Keyed *keyed) {
    const Game *game = table->game;
    for (int secret = 0; secret < table->rows; secret++)
        keyed[secret] = (Keyed){game_weight(game, secret), secret};
    if (game->weights)
        qsort(keyed, table->rows, sizeof *keyed, highest_key_first);
    for (int row = 0; row < table->rows; row++) {
        table->secret_of[row] = (SecretIndex)keyed[row].index;
        table->prints[row] = fingerprint_of(table_secret(table, row));
        if (table->weights)
            table->weights[row] = (Total)keyed[row].key;
    }
}

/* A bit for each symbol: the commonest among the secrets has the highest, and rare ones share 0. */
static void rank_symbols(const Game *game, int rank[MAX_SYMBOLS]) {
    int uses[MAX_SYMBOLS] = {0};
    for (int i = 0; i < game->secret_count; i++)
        for (int place = 0; place < game->rules.length; place++)
            uses[code_symbol(game->secrets[i], place)]++;
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        rank[symbol] = 63;
        for (int other = 0; other < game->symbols && rank[symbol]; other++)
            rank[symbol] -=
                uses[other] > uses[symbol] || (uses[other] == uses[symbol] && other < symbol);
    }
}

/* Where replies are few, shuffled guesses let a scan meet a perfect one sooner. Where they are
 * many, guesses of the same symbols go side by side: they split a set alike, so a sieve can give up
 * on whole vectors early. Guesses that must be possible secrets keep the order of the rows. */
static uint64_t search_key(const Game *game, int guess, const int *rank) {
    if (game->restriction == ONLY_POSSIBLE)
        return game_weight(game, guess);
    if (has_few_replies(game->rules))
        return scramble(guess) << 16;
    uint64_t symbols = 0;
    for (int place = 0; place < game->rules.length; place++)
        symbols |= UINT64_C(1) << rank[code_symbol(game->guesses[guess], place)];
    return symbols;
}

static void order_columns(ReplyTable *table, ColumnOrder order, Keyed *keyed) {
    const Game *game = table->game;
    int rank[MAX_SYMBOLS];
    rank_symbols(game, rank);
    for (int guess = 0; guess < table->columns; guess++)
        keyed[guess] = (Keyed){order == COLUMNS_BY_CODE ? 0 : search_key(game, guess, rank), guess};
    if (order != COLUMNS_BY_CODE)
        qsort(keyed, table->columns, sizeof *keyed, highest_key_first);
    for (int column = 0; column < table->columns; column++) {
        table->guess_of[column] = (GuessIndex)keyed[column].index;
        table->game_column[keyed[column].index] = (Column)column;
    }
    spell_guesses(table);
    for (int row = 0; row < table->rows; row++) {
        const int guess = game->guesses == game->secrets
                              ? table->secret_of[row]
                              : game_find_guess(game, table_secret(table, row));
        table->own_column[row] = guess < 0 ? NO_COLUMN : table->game_column[guess];
    }
}

ReplyTable *table_of_game(const Game *game, const Kernel *kernel, ColumnOrder order) {
    const ReplyTable shape = {.game = game,
                              .kernel = kernel,
                              .rows = game->secret_count,
                              .columns = game->guess_count,
                              .in_game_order = true};
    Keyed *keyed = calloc(max_int(shape.rows, shape.columns), sizeof *keyed);
    ReplyTable *table = keyed ? table_allocate(shape, false) : NULL;
    if (table) {
        order_rows(table, keyed);
        order_columns(table, order, keyed);
    }
    free(keyed);
    return table;
}

bool table_reserve(ReplyTable *table) {
    const size_t bytes = table->stride * table->rows;
    table->replies =
        bytes < LEAST_PAGED ? aligned_alloc(ROW_ALIGNMENT, bytes) : pages_reserve(bytes);
    return table->replies;
}

void table_free(ReplyTable *table) {
    if (!table)
        return;
    if (table->stride * table->rows < LEAST_PAGED)
        free(table->replies);
    else
        pages_release(table->replies, table->stride * table->rows);
    free(table);
}

static void score_rows(const ReplyTable *table, const Row *rows, int count, size_t first,
                       size_t width, uint8_t *replies) {
    const Spelling guesses = {table->symbols + first, table->width, width};
    const size_t stride = stride_for(table->game->rules, width);
    for (int start = 0; start < count; start += SCORED_TOGETHER) {
        const int together = min_int(SCORED_TOGETHER, count - start);
        Code secrets[SCORED_TOGETHER];
        for (int i = 0; i < together; i++)
            secrets[i] = table_secret(table, rows[start + i]);
        table->kernel->score(&guesses, secrets, together, table->game->rules,
                             replies + start * stride, stride);
    }
}

void table_fill_block(ReplyTable *table, int block) {
    const int first = block * SCORED_TOGETHER;
    score_rows(table, table->every_row + first, min_int(SCORED_TOGETHER, table->rows - first), 0,
               table->width, table->replies + first * table->stride);
}

Slice table_slice(const ReplyTable *table, const Row *rows, int count, size_t first, size_t width,
                  uint8_t *buffer) {
    const Game *game = table->game;
    const size_t row_width = table->replies ? table->width : width;
    const size_t stride = stride_for(game->rules, row_width);
    if (!table->replies)
        score_rows(table, rows, count, first, width, buffer);
    return (Slice){.replies = table->replies ? table->replies + first : buffer,
                   .first = first,
                   .width = width,
                   .stride = stride,
                   .high = stride - row_width,
                   .rows = table->replies ? rows : table->every_row,
                   .count = count,
                   .win = reply_win(game->rules),
                   .goal = game->goal};
}

Replies table_score_column(const ReplyTable *table, const Row *rows, int count, int column,
                           uint8_t *buffer) {
    const Code guess = table_guess(table, column);
    for (size_t i = 0; i < (size_t)count; i++) {
        const Reply reply = score(guess, table_secret(table, rows[i]), table->game->rules);
        buffer[2 * i] = (uint8_t)reply;
        buffer[2 * i + 1] = (uint8_t)(reply >> 8);
    }
    return (Replies){buffer, table->every_row, 2, 1};
}
