/* Shares the memory out among tables and cache, and keeps the tables. */
#include "engine/analyser/memory.h"

#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/position/allowed.h"

enum { LEAST_MEMORY = 8 << 10 };

/* By default each thread gets this for its tables, and the cache as much for each thread, since
 * more threads fill it sooner. One thread has the cache of two. */
enum { THREAD_SHARE = 256 << 20 };

static bool have_symmetries(Analyser *analyser) {
    return analyser->symmetries || (analyser->symmetries = symmetries_create(analyser->game));
}

hb_status analyser_reach(Analyser *analyser, ColumnOrder order, Steps after, Position **position,
                         hb_error *error) {
    ReplyTable **table = &analyser->tables[order];
    if (!have_symmetries(analyser) ||
        (!*table && !(*table = table_of_game(analyser->game, analyser->kernel, order))))
        return OUT_OF_MEMORY(error);
    const Position start = position_at_start(*table);
    *position = position_follow(&start, after.items, after.count);
    return *position ? HB_OK : OUT_OF_MEMORY(error);
}

int analyser_threads(const Game *game, int asked) {
    const int threads = thread_count(asked);
    return asked ? threads : threads_that_fit(threads, search_working_bytes(game, 1));
}

/* What tables and cache may take. Some of the machine's memory is left for the results, and for
 * other programs. */
static hb_status find_memory(const Analyser *analyser, size_t *bytes, hb_error *error) {
    const size_t asked = analyser->options.memory;
    const size_t working = search_working_bytes(analyser->game, analyser->options.threads);
    const size_t available = memory_available();
    const size_t usable = available - available / (asked ? 16 : 4);
    if (asked && asked < LEAST_MEMORY)
        return FAIL(error, "this game does not fit the memory allowed: it needs at least %dK",
                    LEAST_MEMORY >> 10);
    if (usable < working + LEAST_MEMORY)
        return FAIL(error,
                    "out of memory: this machine has %zu MiB to spare, and an exact search of this "
                    "game needs %zu MiB on %d threads; fewer --threads need less",
                    usable >> 20, (working >> 20) + 1, analyser->options.threads);
    *bytes = min_size(asked ? asked : SIZE_MAX, usable - working);
    return HB_OK;
}

/* One table of the whole game's replies is quickest, if it leaves an eighth of the memory free. The
 * rest goes to the cache and to the workers' own tables. Workers need much for those if there is no
 * whole table or the guesses are restricted, since they then make one for each position. */
static hb_status make_search(Analyser *analyser, hb_error *error) {
    const Game *game = analyser->game;
    const AnalyserOptions *options = &analyser->options;
    size_t left = 0;
    if (find_memory(analyser, &left, error))
        return HB_ERROR;
    const size_t whole = table_bytes(game->rules, game->secret_count, game->guess_count);
    const bool fits = whole <= left - left / 8;
    analyser->shared_bytes = fits ? whole : left / 4;
    left -= analyser->shared_bytes;
    SearchOptions search = {.threads = options->threads,
                            .table_bytes =
                                left / (fits && game->restriction == UNRESTRICTED ? 8 : 3),
                            .tuning = options->tuning,
                            .rank = options->host ? options->host->rank : 0,
                            .other_ranks = options->host ? options->host->other_ranks : 0,
                            .collected = options->host,
                            .watch = analyser_watch,
                            .context = analyser};
    search.cache_bytes = left - search.table_bytes;
    if (!options->memory) {
        const size_t shares = max_int(options->threads, 2);
        search.cache_bytes = min_size(search.cache_bytes / shares, THREAD_SHARE) * shares;
        search.table_bytes =
            min_size(search.table_bytes / options->threads, THREAD_SHARE) * options->threads;
    }
    analyser->search =
        have_symmetries(analyser) ? search_create(analyser->symmetries, &search) : NULL;
    return analyser->search ? HB_OK : OUT_OF_MEMORY(error);
}

hb_status analyser_set_threads(Analyser *analyser, int threads, hb_error *error) {
    analyser->options.threads = threads;
    return !analyser->search || search_set_threads(analyser->search, threads)
               ? HB_OK
               : OUT_OF_MEMORY(error);
}

static bool leads_through(Steps after, const Position *position) {
    if (!position || position->depth > after.count)
        return false;
    const History *history = &position->history;
    for (int at = position->depth; at-- > 0; history = history->before)
        if (!step_equal(history->last, after.items[at]))
            return false;
    return true;
}

static void fill_block(void *context, int block, int thread) {
    (void)thread;
    const Analyser *analyser = context;
    if (!stop_is_due(&analyser->options.stop))
        table_fill_block(analyser->shared_table, block);
}

static void drop_shared(Analyser *analyser) {
    free(analyser->shared);
    table_free(analyser->shared_table);
    analyser->shared = NULL;
    analyser->shared_table = NULL;
}

/* Stores the replies of this position for all workers. The analyser now owns the position. */
static hb_status share(Analyser *analyser, Position *position, hb_error *error) {
    drop_shared(analyser);
    analyser->shared = position;
    analyser->shared_table = position_cut_table(position, NULL, 0);
    hb_status status = analyser->shared_table ? HB_OK : OUT_OF_MEMORY(error);
    if (!status && table_reserve(analyser->shared_table)) {
        threads_for(analyser->options.threads, table_blocks(analyser->shared_table), fill_block,
                    analyser);
        status = stop_is_due(&analyser->options.stop) ? OUT_OF_TIME(error) : HB_OK;
    }
    if (status)
        drop_shared(analyser);
    return status;
}

hb_status analyser_prepare(Analyser *analyser, Steps after, Position **position, hb_error *error) {
    const Game *game = analyser->game;
    if (!analyser->search && (analyser->out_of_memory = make_search(analyser, error)))
        return HB_ERROR;
    if (!leads_through(after, analyser->shared)) {
        if (analyser_reach(analyser, COLUMNS_FOR_SEARCH, after, position, error))
            return HB_ERROR;
        if (table_bytes(game->rules, (*position)->count, game->guess_count) >
            analyser->shared_bytes)
            return HB_OK;
        const hb_status status = share(analyser, *position, error);
        *position = NULL;
        if (status)
            return status;
    }
    const int depth = analyser->shared->depth;
    *position = position_follow(analyser->shared, depth ? after.items + depth : after.items,
                                after.count - depth);
    return *position ? HB_OK : OUT_OF_MEMORY(error);
}
