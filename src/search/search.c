#include "search/search.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

enum { DEFAULT_CACHE = 512 << 20, LEAST_CACHE = 4 << 10, SHARED_SIZE = 64 };

/* The constants are typical numbers of parts. They only order guesses. */
static uint32_t estimate(Goal goal, int size) {
    if (size <= 2)
        return size ? 256 * perfect_total(goal, size) : 0;
    double depth = goal == GOAL_HIT ? 1 + log(size) / log(7.5) : log(size) / log(5.6);
    return (uint32_t)(256 * fmax(size * depth, perfect_total(goal, size) + 0.05 * (size - 2)));
}

static bool prepare_root(Search *search) {
    const Game *game = search->game;
    uint16_t *rows = malloc(game->secret_count * sizeof *rows);
    search->root =
        (Position){rows, game->secret_count, reach_of_length(game->rules.length, game->goal), {0}};
    search->estimates = malloc((game->secret_count + 1) * sizeof *search->estimates);
    if (!rows || !search->estimates)
        return false;
    for (int row = 0; row < game->secret_count; row++) {
        rows[row] = (uint16_t)row;
        search->root.key = fingerprint_add(search->root.key, search->table.prints[row]);
    }
    for (int size = 0; size <= game->secret_count; size++)
        search->estimates[size] = estimate(game->goal, size);
    return true;
}

static bool prepare_worker(Search *search, Worker *worker) {
    const size_t secrets = search->game->secret_count;
    const size_t guesses = search->table.width;
    Scratch room = {.candidates = malloc(guesses * sizeof *room.candidates),
                    .prices = malloc((secrets + 1) * sizeof *room.prices),
                    .codes = malloc(secrets * sizeof *room.codes),
                    .pairs = malloc(2 * secrets * sizeof *room.pairs),
                    .orbit = malloc(guesses * sizeof *room.orbit),
                    .seen = malloc(guesses * sizeof *room.seen)};
    *worker = (Worker){.search = search, .frame = &worker->top, .scratch = room};
    return room.candidates && room.prices && room.codes && room.pairs && room.orbit && room.seen;
}

static bool prepare_workers(Search *search, int threads) {
    search->workers = aligned_alloc(_Alignof(Worker), threads * sizeof(Worker));
    bool ready = search->workers;
    while (ready && search->threads < threads)
        ready = prepare_worker(search, &search->workers[search->threads++]);
    return ready;
}

static void clear_worker(Worker *worker) {
    for (Frame *frame = worker->top.below, *below; frame; frame = below) {
        below = frame->below;
        free(frame);
    }
    free(worker->scratch.candidates);
    free(worker->scratch.prices);
    free(worker->scratch.codes);
    free(worker->scratch.pairs);
    free(worker->scratch.orbit);
    free(worker->scratch.seen);
    free(worker->outbox);
}

static hb_status prepare(Search *search, const SearchOptions *options, const Stop *stop,
                         hb_error *error) {
    const Game *game = search->game;
    const size_t table = reply_table_bytes(game);
    const int threads = options->threads ? options->threads : omp_get_max_threads();
    if (options->memory && options->memory < table + LEAST_CACHE)
        return FAIL(error, "this game does not fit the memory allowed: it needs at least %zuK",
                    (table + LEAST_CACHE + 1023) >> 10);
    hb_status status = kernel_choose(options->kernel, &search->kernel, error);
    if (!status)
        status = reply_table_fill(&search->table, game, threads, stop, error);
    if (status)
        return status;
    search->cache = cache_create(options->memory ? options->memory - table : DEFAULT_CACHE);
    search->guess_index = guess_index_create(game);
    if (!search->cache || !search->guess_index || !prepare_root(search) ||
        !prepare_workers(search, threads))
        return OUT_OF_MEMORY(error);
    return HB_OK;
}

hb_status search_create(const Game *game, const SearchOptions *options, const Stop *stop,
                        Search **search, hb_error *error) {
    Search *made = aligned_alloc(_Alignof(Search), sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (Search){.game = game,
                     .symmetric = !options->no_symmetry,
                     .freely_renamed = symmetry_is_free(game),
                     .shared_size = min_int(SHARED_SIZE, game->secret_count / 4),
                     .ranks = 1,
                     .stretch = WHOLE_STRETCH};
    hb_status status = prepare(made, options, stop, error);
    if (status)
        search_free(made);
    else
        *search = made;
    return status;
}

void search_free(Search *search) {
    if (!search)
        return;
    for (int i = 0; i < search->threads; i++)
        clear_worker(&search->workers[i]);
    free(search->workers);
    free(search->estimates);
    free((void *)search->root.rows);
    free(search->guess_index);
    cache_free(search->cache);
    reply_table_clear(&search->table);
    free(search);
}

void search_starve(Search *search) {
    atomic_store(&search->out_of_memory, true);
    atomic_store(&search->halted, true);
}

static Frame *frame_create(const ReplyTable *table, Frame *above) {
    Frame *frame = malloc(sizeof *frame + table->width / 8 + table->width * sizeof(Candidate) +
                          (table->rows + table->width) * sizeof(uint16_t));
    if (!frame)
        return NULL;
    *frame = (Frame){.above = above, .alive = (uint64_t *)(frame + 1)};
    frame->candidates = (Candidate *)(frame->alive + table->width / 64);
    frame->indices = (uint16_t *)(frame->candidates + table->width);
    return frame;
}

Frame *frame_push(Worker *worker) {
    Frame *above = worker->frame;
    if (!above->below)
        above->below = frame_create(&worker->search->table, above);
    if (!above->below) {
        search_starve(worker->search);
        return NULL;
    }
    return worker->frame = above->below;
}

void worker_learn(Worker *worker, Fact fact, long long start, bool always_post) {
    fact.cost = (uint8_t)(63 - __builtin_clzll((worker->effort - start) | 1));
    cache_store(worker->search->cache, fact);
    if (worker->outbox && (always_post || fact.cost >= cost_worth_keeping(worker->search)))
        outbox_post(worker->outbox, fact);
}
