/* Makes and frees a search, and its workers' room. */
#include <stdlib.h>
#include <string.h>

#include "base/threads.h"
#include "search/state.h"

enum { DEFAULT_CACHE = 512 << 20, LEAST_CACHE = 4 << 10 };

void search_set_scope(Search *search, Scope scope) {
    const int name = 2 * scope.width + scope.depth_only;
    search->scope = scope;
    search->salt = name ? fact_key((Fingerprint){0}, ABOUT_SCOPE, name) : (Fingerprint){0};
    search->objective.per_query = !scope.depth_only;
    search->objective.weights =
        search->game->weights && !scope.depth_only ? search->table.weights : NULL;
    uint16_t *secrets = (uint16_t *)search->root.rows;
    memcpy(secrets, search->table.secret_of, search->table.rows * sizeof *secrets);
    search->root = position_of(search, secrets, search->table.rows);
}

static bool prepare_root(Search *search) {
    const int count = search->game->secret_count;
    uint16_t *secrets = malloc(count * sizeof *secrets);
    search->root.rows = secrets;
    search->estimates = malloc((count + 1) * sizeof *search->estimates);
    if (!secrets || !search->estimates)
        return false;
    search_set_scope(search, (Scope){0});
    for (int size = 0; size <= count; size++)
        search->estimates[size] = size_estimate(&search->objective, size);
    return true;
}

static bool prepare_worker(Search *search, Worker *worker, bool collected) {
    const size_t secrets = search->game->secret_count;
    const size_t guesses = search->table.width;
    Scratch room = {.candidates = malloc(guesses * sizeof *room.candidates),
                    .prices = malloc((secrets + 1) * sizeof *room.prices),
                    .codes = malloc(secrets * sizeof *room.codes),
                    .pairs = malloc(2 * secrets * sizeof *room.pairs),
                    .orbit = malloc(guesses * sizeof *room.orbit),
                    .sizes = calloc(MAX_REPLIES, sizeof *room.sizes),
                    .seen = malloc(guesses * sizeof *room.seen)};
    *worker = (Worker){.search = search,
                       .frame = &worker->top,
                       .scratch = room,
                       .outbox = collected ? outbox_create(search->tuning.outbox_bits) : NULL};
    return room.candidates && room.prices && room.codes && room.pairs && room.orbit && room.seen &&
           room.sizes && (worker->outbox || !collected);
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
    free(worker->scratch.sizes);
    free(worker->outbox);
}

static hb_status prepare(Search *search, const SearchOptions *options, const Stop *stop,
                         hb_error *error) {
    const Game *game = search->game;
    const size_t table = reply_table_bytes(game);
    const int threads = thread_count(options->threads);
    if (options->memory && options->memory < table + LEAST_CACHE)
        return FAIL(error, "this game does not fit the memory allowed: it needs at least %zuK",
                    (table + LEAST_CACHE + 1023) >> 10);
    hb_status status = kernel_choose(options->kernel, &search->kernel, error);
    if (!status)
        status = reply_table_fill(&search->table, game, threads, stop, error);
    if (status)
        return status;
    search->cache = cache_create(options->memory ? options->memory - table : DEFAULT_CACHE,
                                 &search->tuning, &search->halted);
    search->guess_index = guess_index_create(game);
    search->workers = aligned_alloc(_Alignof(Worker), threads * sizeof(Worker));
    bool ready = search->cache && search->guess_index && search->workers && prepare_root(search);
    while (ready && search->threads < threads)
        ready = prepare_worker(search, &search->workers[search->threads++], options->collected);
    return ready ? HB_OK : OUT_OF_MEMORY(error);
}

hb_status search_create(const Game *game, const SearchOptions *options, const Stop *stop,
                        Search **search, hb_error *error) {
    Search *made = aligned_alloc(_Alignof(Search), sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (Search){.game = game,
                     .objective = objective_of(game),
                     .tuning = options->tuning ? *options->tuning : DEFAULT_TUNING,
                     .kinds = symmetry_kinds(game),
                     .rank = options->rank,
                     .ranks = 1 + options->other_ranks,
                     .stretch = {0, 1}};
    made->tuning.shared_size = min_int(made->tuning.shared_size, game->secret_count / 4);
    made->tuning.cheap_size *= made->objective.win < FEW_REPLIES ? 1 : 3;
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

const Game *search_game(const Search *search) {
    return search->game;
}

static Frame *frame_create(const ReplyTable *table, Frame *above) {
    const size_t parts = table->reply_count;
    Frame *frame = malloc(sizeof *frame + table->width / 8 + table->width * sizeof(Candidate) +
                          parts * (sizeof(Position) + sizeof(Part)) +
                          (table->rows + table->width) * sizeof(uint16_t));
    if (!frame)
        return NULL;
    *frame = (Frame){.above = above, .alive = (uint64_t *)(frame + 1)};
    frame->candidates = (Candidate *)(frame->alive + table->width / 64);
    frame->positions = (Position *)(frame->candidates + table->width);
    frame->parts = (Part *)(frame->positions + parts);
    frame->indices = (uint16_t *)(frame->parts + parts);
    return frame;
}

Frame *frame_push(Worker *worker) {
    Frame *above = worker->frame;
    if (!above->below)
        above->below = frame_create(&worker->search->table, above);
    if (!above->below) {
        worker_out_of_memory(worker);
        return NULL;
    }
    above->below->stretch = above->stretch;
    return worker->frame = above->below;
}

Slice worker_slice(Worker *worker, const uint16_t *rows, int count) {
    Search *search = worker->search;
    worker->effort += (long long)(search->table.width / ROW_ALIGNMENT) * count;
    if (search->tuning.most_effort && worker->effort > search->tuning.most_effort)
        search_halt(search, true);
    return (Slice){search->table.replies, search->table.width,    search->table.stride, rows, count,
                   search->objective.win, search->objective.goal, &search->halted};
}
