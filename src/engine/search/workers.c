/* Makes and frees a search, and the memory that its workers use. */
#include <stdlib.h>
#include <string.h>

#include "engine/search/depth/cores.h"

void worker_set_scope(Worker *worker, Scope scope) {
    const int name = 2 * scope.width + scope.depth_only;
    worker->scope = scope;
    worker->salt = name ? fact_key((Fingerprint){0}, ABOUT_SCOPE, name) : (Fingerprint){0};
    if (scope.spare)
        worker->salt = fact_key(worker->salt, ABOUT_SPARE, scope.spare);
    worker->objective.per_query = !scope.depth_only;
    worker->objective.spare = scope.spare;
    worker->objective.weighted =
        worker->search->game->weights && (!scope.depth_only || scope.spare);
}

void search_set_scope(Search *search, Scope scope) {
    for (int i = 0; i < search->threads; i++)
        worker_set_scope(&search->workers[i], scope);
    search->salt = search->workers->salt;
}

/* Enough for one vector of guesses against every secret. */
static size_t slice_bytes(const Game *game, const Tuning *tuning) {
    return max_size(table_bytes(game->rules, game->secret_count, ROW_ALIGNMENT),
                    (size_t)1 << tuning->scored_slice_bits);
}

static size_t frame_bytes(const Game *game) {
    const size_t width = padded_width(game->guess_count);
    return sizeof(Frame) + width / 8 + width * (sizeof(Candidate) + sizeof(GuessIndex)) +
           most_parts(game, game->secret_count) * (sizeof(Position) + sizeof(Part)) +
           game->secret_count * sizeof(Row);
}

size_t search_working_bytes(const Game *game, int threads) {
    enum { LIKELY_FRAMES = 20 }; /* two for each query, and the scratch */
    return threads * (slice_bytes(game, &DEFAULT_TUNING) + LIKELY_FRAMES * frame_bytes(game));
}

/* On cache lines of its own, since another worker's would otherwise lie next to it. */
static void *own_lines(size_t count, size_t size) {
    enum { LINES = _Alignof(Worker) };
    return aligned_alloc(LINES, (count * size + LINES - 1) / LINES * LINES);
}

static void *own_zeros(size_t count, size_t size) {
    void *lines = own_lines(count, size);
    return lines ? memset(lines, 0, count * size) : NULL;
}

static bool prepare_worker(Search *search, Worker *worker) {
    const size_t secrets = search->game->secret_count;
    const size_t guesses = padded_width(search->game->guess_count);
    const size_t slice = slice_bytes(search->game, &search->tuning);
    const size_t parts = most_parts(search->game, search->game->secret_count) + 1;
    const Objective objective = objective_of(search->game);
    const bool collected = search->options.collected;
    Scratch scratch = {.slice = aligned_alloc(ROW_ALIGNMENT, slice),
                       .slice_bytes = slice,
                       .placings = own_lines(secrets, sizeof *scratch.placings),
                       .candidates = own_lines(guesses, sizeof *scratch.candidates),
                       .prices = own_lines(secrets + 1, sizeof *scratch.prices),
                       .pairs = own_lines(2 * secrets, sizeof *scratch.pairs),
                       .marked = own_zeros(secrets, sizeof *scratch.marked),
                       .guess_bits = own_lines(2, guesses / 8),
                       .class = own_lines(guesses, sizeof *scratch.class),
                       .marks = own_zeros(objective.win + 1 + UINT8_MAX, 1),
                       .sizes = own_zeros(objective.win + 1, sizeof *scratch.sizes),
                       .part_replies = own_lines(parts, sizeof *scratch.part_replies),
                       .part_members = own_lines(parts, sizeof *scratch.part_members),
                       .part_scans = own_lines(parts, sizeof *scratch.part_scans),
                       .seen = own_lines(guesses, sizeof *scratch.seen)};
    *worker = (Worker){.search = search,
                       .objective = objective,
                       .frame = &worker->top,
                       .scratch = scratch,
                       .table_bytes_left = search->options.table_bytes / search->options.threads,
                       .outbox = collected ? outbox_create(search->tuning.outbox_bits) : NULL};
    return scratch.slice && scratch.placings && scratch.candidates && scratch.prices &&
           scratch.pairs && scratch.marked && scratch.guess_bits && scratch.class && scratch.seen &&
           scratch.marks && scratch.sizes && scratch.part_replies && scratch.part_members &&
           scratch.part_scans && (worker->outbox || !collected);
}

static void clear_worker(Worker *worker) {
    for (Frame *frame = worker->top.below, *below; frame; frame = below) {
        below = frame->below;
        free(frame);
    }
    free(worker->scratch.slice);
    free(worker->scratch.placings);
    free(worker->scratch.candidates);
    free(worker->scratch.prices);
    free(worker->scratch.pairs);
    free(worker->scratch.marked);
    free(worker->scratch.guess_bits);
    free(worker->scratch.class);
    free(worker->scratch.seen);
    free(worker->scratch.marks);
    free(worker->scratch.sizes);
    free(worker->scratch.part_replies);
    free(worker->scratch.part_members);
    free(worker->scratch.part_scans);
    free(worker->outbox);
}

static bool prepare_workers(Search *search) {
    search->workers = aligned_alloc(_Alignof(Worker), search->options.threads * sizeof(Worker));
    bool ready = search->workers;
    while (ready && search->threads < search->options.threads)
        ready = prepare_worker(search, &search->workers[search->threads++]);
    return ready;
}

static void free_workers(Search *search) {
    while (search->threads)
        clear_worker(&search->workers[--search->threads]);
    free(search->workers);
}

bool search_set_threads(Search *search, int threads) {
    const Scope scope = search->workers->scope;
    free_workers(search);
    search->options.threads = threads;
    if (!prepare_workers(search))
        return false;
    search_set_scope(search, scope);
    return true;
}

static bool prepare(Search *search) {
    enum { CORES_SHARE = 8, MOST_FOR_CORES = 64 << 20 };
    const int secrets = search->game->secret_count;
    search->cache = cache_create(search->options.cache_bytes, &search->tuning, &search->halted);
    const size_t core_bytes = min_size(search->options.table_bytes / CORES_SHARE, MOST_FOR_CORES);
    search->options.table_bytes -= core_bytes;
    search->cores = cores_create(core_bytes);
    search->estimates = malloc((secrets + 1) * sizeof *search->estimates);
    const bool ready = search->cache && search->cores && search->estimates;
    const Objective objective = objective_of(search->game);
    for (int size = 0; ready && size <= secrets; size++)
        search->estimates[size] = size_estimate(&objective, size);
    return ready && prepare_workers(search);
}

Search *search_create(const Symmetries *symmetries, const SearchOptions *options) {
    const Game *game = symmetries->game;
    Search *search = aligned_alloc(_Alignof(Search), sizeof *search);
    if (!search)
        return NULL;
    *search = (Search){.game = game,
                       .symmetries = symmetries,
                       .options = *options,
                       .tuning = options->tuning ? *options->tuning : DEFAULT_TUNING,
                       .ranks = 1 + options->other_ranks,
                       .stretch = {0, 1}};
    if (prepare(search))
        return search;
    search_free(search);
    return NULL;
}

void search_free(Search *search) {
    if (!search)
        return;
    free_workers(search);
    free(search->estimates);
    cores_free(search->cores);
    free(search->anagrams);
    free(search->whole_group);
    cache_free(search->cache);
    free(search);
}

static Frame *frame_create(const Game *game, Frame *above) {
    const size_t width = padded_width(game->guess_count);
    const size_t parts = most_parts(game, game->secret_count);
    Frame *frame = malloc(frame_bytes(game));
    if (!frame)
        return NULL;
    *frame = (Frame){.above = above, .alive = (uint64_t *)(frame + 1)};
    frame->candidates = (Candidate *)(frame->alive + width / 64);
    frame->positions = (Position *)(frame->candidates + width);
    frame->parts = (Part *)(frame->positions + parts);
    frame->ties = (GuessIndex *)(frame->parts + parts);
    frame->rows = (Row *)(frame->ties + width);
    return frame;
}

Frame *frame_push(Worker *worker) {
    Frame *above = worker->frame;
    if (!above->below)
        above->below = frame_create(worker->search->game, above);
    if (!above->below) {
        worker_out_of_memory(worker);
        return NULL;
    }
    above->below->stretch = above->stretch;
    return worker->frame = above->below;
}
