#include "search/reply_table.h"

#include <stdlib.h>

#include "base/threads.h"
#include "game/scorer.h"
#include "search/pages.h"

static size_t stride_of(const Game *game) {
    return (size_t)padded_width(game->guess_count) << (reply_win(game->rules) > UINT8_MAX);
}

size_t reply_table_bytes(const Game *game) {
    return stride_of(game) * game->secret_count;
}

static int heavier_first(const void *left, const void *right, void *game) {
    const int one = *(const uint16_t *)left;
    const int other = *(const uint16_t *)right;
    const Total more = game_weight(game, other) - game_weight(game, one);
    return more ? (more > 0 ? 1 : -1) : one - other;
}

static void order_rows(ReplyTable *table, const Game *game) {
    for (int row = 0; row < table->rows; row++)
        table->secret_of[row] = (uint16_t)row;
    qsort_r(table->secret_of, table->rows, sizeof(uint16_t), heavier_first, (void *)game);
    for (int row = 0; row < table->rows; row++) {
        table->row_of[table->secret_of[row]] = (uint16_t)row;
        table->weights[row] = game_weight(game, table->secret_of[row]);
    }
}

/* A bit for each symbol of the code, the commonest among the secrets highest. */
static uint64_t symbol_set(Code code, int length, const int *rank) {
    uint64_t set = 0;
    for (int place = 0; place < length; place++)
        set |= UINT64_C(1) << rank[code_symbol(code, place)];
    return set;
}

static void rank_symbols(const Game *game, int rank[MAX_SYMBOLS]) {
    int uses[MAX_SYMBOLS] = {0};
    for (int i = 0; i < game->secret_count; i++)
        for (int place = 0; place < game->rules.length; place++)
            uses[code_symbol(game->secrets[i], place)]++;
    for (int symbol = 0; symbol < MAX_SYMBOLS; symbol++) {
        rank[symbol] = 0;
        for (int other = 0; other < MAX_SYMBOLS; other++)
            rank[symbol] +=
                uses[other] < uses[symbol] || (uses[other] == uses[symbol] && other > symbol);
    }
}

static int falling(const void *left, const void *right) {
    const uint64_t one = *(const uint64_t *)left;
    const uint64_t other = *(const uint64_t *)right;
    return (one < other) - (one > other);
}

/* Guesses of the same symbols split a set alike. Side by side, they let a sieve give up on whole
 * vectors early; shuffled, they let a scan meet a perfect guess sooner. False if out of memory. */
static bool order_columns(ReplyTable *table, const Game *game) {
    uint64_t *keys = malloc(game->guess_count * sizeof *keys);
    if (!keys)
        return false;
    int rank[MAX_SYMBOLS];
    rank_symbols(game, rank);
    for (int guess = 0; guess < game->guess_count; guess++) {
        const uint64_t set = symbol_set(game->guesses[guess], game->rules.length, rank);
        const uint64_t key = table->reply_count > FEW_REPLIES ? set : scramble(guess);
        keys[guess] = key << 16 | (uint16_t)~guess;
    }
    qsort(keys, game->guess_count, sizeof *keys, falling);
    for (int column = 0; column < game->guess_count; column++) {
        table->guess_of[column] = (uint16_t)~keys[column];
        table->column_of[table->guess_of[column]] = (uint16_t)column;
    }
    free(keys);
    return true;
}

static Scorer *column_scorer(const ReplyTable *table, const Game *game) {
    Code *codes = malloc(game->guess_count * sizeof *codes);
    if (!codes)
        return NULL;
    for (int column = 0; column < game->guess_count; column++)
        codes[column] = game->guesses[table->guess_of[column]];
    Scorer *scorer = scorer_create(codes, game->guess_count, game->rules);
    free(codes);
    return scorer;
}

static void fill_row(ReplyTable *table, const Game *game, const Scorer *scorer, int row) {
    const Code secret = game->secrets[table->secret_of[row]];
    int guess = code_find(game->guesses, game->guess_count, secret);
    table->own_column[row] = guess < 0 ? -1 : table->column_of[guess];
    table->prints[row] = fingerprint_of(secret);
    Reply replies[MAX_CODES];
    scorer_row(scorer, secret, replies);
    uint8_t *bytes = table->replies + row * table->stride;
    for (size_t column = 0, width = table->width; column < width; column++)
        bytes[column] = (uint8_t)replies[column];
    for (size_t column = table->width; column < table->stride; column++)
        bytes[column] = (uint8_t)(replies[column - table->width] >> 8);
}

typedef struct {
    ReplyTable *table;
    const Game *game;
    const Scorer *scorer;
    const Stop *stop;
} Filling;

static void fill_rows(void *context, int thread) {
    (void)thread;
    const Filling *filling = context;
#pragma omp for
    for (int row = 0; row < filling->table->rows; row++)
        if (!stop_is_due(filling->stop))
            fill_row(filling->table, filling->game, filling->scorer, row);
}

hb_status reply_table_fill(ReplyTable *table, const Game *game, int threads, const Stop *stop,
                           hb_error *error) {
    *table = (ReplyTable){.replies = pages_reserve(reply_table_bytes(game), true),
                          .width = padded_width(game->guess_count),
                          .stride = stride_of(game),
                          .secret_of = calloc(game->secret_count, sizeof *table->secret_of),
                          .row_of = calloc(game->secret_count, sizeof *table->row_of),
                          .weights = calloc(game->secret_count, sizeof *table->weights),
                          .rows = game->secret_count,
                          .reply_count = reply_win(game->rules) + 1,
                          .guess_of = calloc(game->guess_count, sizeof *table->guess_of),
                          .column_of = calloc(game->guess_count, sizeof *table->column_of),
                          .own_column = calloc(game->secret_count, sizeof *table->own_column),
                          .prints = calloc(game->secret_count, sizeof *table->prints)};
    if (!table->replies || !table->guess_of || !table->column_of || !table->own_column ||
        !table->prints || !table->secret_of || !table->row_of || !table->weights)
        return FAIL(error, "out of memory: this game's table of replies takes %zu MiB",
                    (reply_table_bytes(game) >> 20) + 1);
    order_rows(table, game);
    Scorer *scorer = order_columns(table, game) ? column_scorer(table, game) : NULL;
    if (!scorer)
        return OUT_OF_MEMORY(error);
    threads_run(threads, fill_rows, &(Filling){table, game, scorer, stop});
    free(scorer);
    return stop_is_due(stop) ? OUT_OF_TIME(error) : HB_OK;
}

void reply_table_clear(ReplyTable *table) {
    pages_release(table->replies, table->stride * table->rows);
    free(table->secret_of);
    free(table->row_of);
    free(table->weights);
    free(table->guess_of);
    free(table->column_of);
    free(table->own_column);
    free(table->prints);
    *table = (ReplyTable){0};
}
