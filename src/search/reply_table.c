#include "search/reply_table.h"

#include <stdlib.h>

#include "base/threads.h"
#include "game/scorer.h"
#include "search/pages.h"

size_t reply_table_bytes(const Game *game) {
    return (size_t)padded_width(game->guess_count) * game->secret_count;
}

/* Neighbouring codes split a set alike. Shuffled, a scan meets a perfect guess sooner. */
static void shuffle_columns(ReplyTable *table, int count) {
    for (int guess = 0; guess < count; guess++) {
        int column = (int)(scramble(guess) % (guess + 1U));
        table->guess_of[guess] = table->guess_of[column];
        table->guess_of[column] = (uint16_t)guess;
    }
    for (int column = 0; column < count; column++)
        table->column_of[table->guess_of[column]] = (uint16_t)column;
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
    int guess = code_find(game->guesses, game->guess_count, game->secrets[row]);
    table->own_column[row] = guess < 0 ? -1 : table->column_of[guess];
    table->prints[row] = fingerprint_of(game->secrets[row]);
    Reply replies[MAX_CODES];
    scorer_row(scorer, game->secrets[row], replies);
    uint8_t *bytes = table->replies + row * table->width;
    for (size_t column = 0, width = table->width; column < width; column++)
        bytes[column] = (uint8_t)replies[column];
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
                          .rows = game->secret_count,
                          .reply_count = reply_win(game->rules) + 1,
                          .guess_of = calloc(game->guess_count, sizeof *table->guess_of),
                          .column_of = calloc(game->guess_count, sizeof *table->column_of),
                          .own_column = calloc(game->secret_count, sizeof *table->own_column),
                          .prints = calloc(game->secret_count, sizeof *table->prints)};
    if (!table->replies || !table->guess_of || !table->column_of || !table->own_column ||
        !table->prints)
        return FAIL(error, "out of memory: this game's table of replies takes %zu MiB",
                    (reply_table_bytes(game) >> 20) + 1);
    shuffle_columns(table, game->guess_count);
    Scorer *scorer = column_scorer(table, game);
    if (!scorer)
        return OUT_OF_MEMORY(error);
    threads_run(threads, fill_rows, &(Filling){table, game, scorer, stop});
    free(scorer);
    return stop_is_due(stop) ? OUT_OF_TIME(error) : HB_OK;
}

void reply_table_clear(ReplyTable *table) {
    pages_release(table->replies, table->width * table->rows);
    free(table->guess_of);
    free(table->column_of);
    free(table->own_column);
    free(table->prints);
    *table = (ReplyTable){0};
}
