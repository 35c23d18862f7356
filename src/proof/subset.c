#include "proof/subset.h"

#include <stdlib.h>

#include "base/threads.h"
#include "game/fingerprint.h"
#include "game/scorer.h"

static size_t width_for(const Game *game) {
    return (size_t)(game->guess_count + BOARD_LANES - 1) / BOARD_LANES * BOARD_LANES;
}

static int bytes_per_reply(const Game *game) {
    return reply_win(game->rules) > UINT8_MAX ? 2 : 1;
}

size_t board_bytes(const Game *game) {
    return game->secret_count * (width_for(game) * bytes_per_reply(game) + sizeof(Secret));
}

static int heaviest_first(const void *left, const void *right) {
    const Secret *one = left;
    const Secret *other = right;
    if (one->weight != other->weight)
        return one->weight > other->weight ? -1 : 1;
    return one->index - other->index;
}

typedef struct {
    Board *board;
    const Scorer *scorer;
    const Stop *stop;
    Reply *rows; /* one for each thread */
} Filling;

static void fill_rows(void *context, int thread) {
    const Filling *filling = context;
    const Board *board = filling->board;
    const size_t width = board->width;
    Reply *restrict row = filling->rows + thread * width;
#pragma omp for schedule(dynamic, 64)
    for (int secret = 0; secret < board->game->secret_count; secret++) {
        if (stop_is_due(filling->stop))
            continue;
        scorer_row(filling->scorer, board->game->secrets[board->secrets[secret].index], row);
        for (int byte = 0; byte < bytes_per_reply(board->game); byte++) {
            uint8_t *restrict cells = (byte ? board->high : board->low) + secret * width;
            for (size_t guess = 0; guess < width; guess++)
                cells[guess] = (uint8_t)(row[guess] >> 8 * byte);
        }
    }
}

hb_status board_create(const Game *game, int threads, const Stop *stop, Board *board,
                       hb_error *error) {
    const size_t width = width_for(game);
    const size_t cells = game->secret_count * width;
    *board = (Board){.game = game,
                     .secrets = calloc(game->secret_count, sizeof(Secret)),
                     .low = aligned_alloc(BOARD_LANES, cells * bytes_per_reply(game)),
                     .width = width,
                     .finished = game->goal == GOAL_HIT ? reply_win(game->rules) : -1};
    Scorer *scorer = scorer_create(game->guesses, game->guess_count, game->rules);
    Filling filling = {board, scorer, stop, calloc(threads * width, sizeof(Reply))};
    const bool allocated = board->secrets && board->low && scorer && filling.rows;
    if (allocated) {
        board->high = bytes_per_reply(game) > 1 ? board->low + cells : NULL;
        for (int i = 0; i < game->secret_count; i++)
            board->secrets[i] =
                (Secret){game_weight(game, i), fingerprint_of(game->secrets[i]).low, i};
        qsort(board->secrets, game->secret_count, sizeof(Secret), heaviest_first);
        threads_run(threads, fill_rows, &filling);
    }
    free(scorer);
    free(filling.rows);
    if (!allocated)
        return OUT_OF_MEMORY(error);
    return stop_is_due(stop) ? OUT_OF_TIME(error) : HB_OK;
}

void board_clear(Board *board) {
    free(board->secrets);
    free(board->low);
}

Subset subset_of_all(const Board *board, uint16_t *members) {
    Subset all = {.branches = reply_win(board->game->rules) + 1, .members = members};
    for (; all.size < board->game->secret_count; all.size++) {
        members[all.size] = (uint16_t)all.size;
        all.key += board->secrets[all.size].key;
    }
    return all;
}

Subset subset_part(const Board *board, const Subset *whole, int guess, int reply,
                   uint16_t *members) {
    Subset part = {whole, guess, whole->branches, members, 0, 0};
    for (int i = 0; i < whole->size; i++) {
        members[part.size] = whole->members[i];
        part.size += board_reply(board, whole->members[i], guess) == reply;
    }
    for (int i = 0; i < part.size; i++)
        part.key += board->secrets[members[i]].key;
    return part;
}

Total subset_weight(const Board *board, const Subset *set) {
    Total weight = 0;
    for (int i = 0; i < set->size; i++)
        weight += board->secrets[set->members[i]].weight;
    return weight;
}
