/* Ranks pairs of guesses that are fixed in advance: a sweep of the second guesses for each class of
 * first ones. A symmetry that turns one first guess into another turns its rows into the other's.
 *
 * Where only the best few are wanted, the sweeps share one bar, and pair_bounds.h rules out most
 * pairs without a search. A pair with a greater total still reaches the bar if it has a lower
 * worst. That is rare and slow to rule out, so it is left until the totals are done. */
#include <limits.h>
#include <stdlib.h>

#include "engine/analyser/contenders.h"
#include "engine/analyser/pair_bounds.h"
#include "engine/analyser/sweep.h"

/* First guesses are bounded in batches, which double up to these limits. */
enum { MOST_IN_BATCH = 256, BATCH_BYTES = 64 << 20 };

/* What the bounds leave of the second guesses after one first guess. */
typedef struct {
    Total *bounds; /* by guess */
    Code *guesses; /* NULL if there is none */
    int count;
} Survivors;

typedef struct {
    const Analyser *analyser;
    const Position *start;
    const OpeningsRequest *request;
    Classes firsts;
    Openings *kept;
    int top;     /* 0 if every row is wanted */
    Figures bar; /* zero until there are `top` rows */
    PairBounds bounds;
    int batch_start;
    Survivors batch[MOST_IN_BATCH];
    int *worst_assumed; /* by class: its sweep did not seek pairs with a lower worst than this */
} Pairing;

static void keep_the_best(Pairing *pairing) {
    Openings *kept = pairing->kept;
    const bool by_average = pairing->request->by_average;
    openings_keep_best(kept, by_average, pairing->top);
    if (pairing->top && kept->count == pairing->top)
        pairing->bar = bar_of_row(&kept->rows[kept->count - 1], by_average);
}

static bool reaches_bar(const Pairing *pairing, const Opening *row) {
    const Figures own = bar_of_row(row, pairing->request->by_average);
    return !pairing->bar.worst || figures_compare(WORST_FIRST, own, pairing->bar) <= 0;
}

/* Adds the rows of one class of second guesses, for one member of the first guess's class. */
static void add_images(Pairing *pairing, const Class *class, int member, const Opening *rows,
                       int count) {
    const Game *game = pairing->analyser->game;
    Opening *images = pairing->kept->rows + pairing->kept->count;
    Code lowest = NO_CODE;
    for (int i = 0; i < count; i++) {
        images[i] = rows[i];
        images[i].first = game->guesses[pairing->firsts.members[member]];
        images[i].guess =
            symmetry_apply(&pairing->firsts.ways[member], rows[i].guess, game->rules.length);
        images[i].class_size *= pairing->request->classes ? class->size : 1;
        lowest = images[i].guess < lowest ? images[i].guess : lowest;
    }
    for (int i = 0; i < count; i++)
        images[i].class = lowest;
    pairing->kept->count += count;
    if (pairing->top && pairing->kept->count / 2 >= pairing->top)
        keep_the_best(pairing);
}

static void add_rows(Pairing *pairing, const Class *class, const Openings *seconds) {
    const Opening *const end = seconds->rows + seconds->count;
    for (const Opening *row = seconds->rows, *next = row; row < end; row = next) {
        while (next < end && next->class == row->class)
            next++;
        for (int i = 0; i < class->count && reaches_bar(pairing, row); i++)
            add_images(pairing, class, class->first + i, row, (int)(next - row));
    }
}

/* Of the survivors or, if they are zero, of every second guess and by depth too. */
static hb_status sweep_after(const Pairing *pairing, int class, Survivors survivors,
                             Openings *seconds, hb_error *error) {
    OpeningsRequest request = *pairing->request;
    request.forced =
        (Codes){&pairing->analyser->game->guesses[pairing->firsts.items[class].guess], 1};
    request.top = pairing->top;
    request.firsts = survivors.guesses;
    request.first_count = survivors.count;
    const double share = 1.0 / pairing->firsts.count;
    const HeadStart known = {
        {pairing->bar, .only_by_total = pairing->bar.worst && survivors.bounds},
        survivors.bounds,
        &pairing->firsts.group,
        class * share,
        share};
    return sweep_guesses(pairing->analyser, pairing->start, &request, known, seconds, error);
}

static void survivors_clear(Survivors *survivors) {
    free(survivors->bounds);
    free(survivors->guesses);
    *survivors = (Survivors){0};
}

static void bound_task(Worker *worker, void *context, int task) {
    Pairing *pairing = context;
    const Position *start = pairing->start;
    const Game *game = position_game(start);
    const Total limit = pairing->bar.worst ? pairing->bar.total : NO_POLICY;
    const int first = pairing->firsts.items[pairing->batch_start + task].guess;
    Survivors found = {pair_bounds_after(&pairing->bounds, worker, first, limit),
                       .guesses = malloc(game->guess_count * sizeof(Code))};
    if (!found.guesses)
        worker_out_of_memory(worker);
    for (int guess = 0; found.bounds && found.guesses && guess < game->guess_count; guess++)
        if (found.bounds[guess] <= limit &&
            (!pairing->request->skip_useless ||
             column_tells(start, table_column_of(start->table, guess))))
            found.guesses[found.count++] = game->guesses[guess];
    if (task_finish(worker) && found.count)
        pairing->batch[task] = found;
    else
        survivors_clear(&found);
}

static hb_status rank_batch(Pairing *pairing, int count, hb_error *error) {
    Search *search = pairing->analyser->search;
    const int worst_of_bounds = pairing->bar.worst;
    search_set_stretch(search, (double)pairing->batch_start / pairing->firsts.count, 0);
    hb_status status =
        pairing->top ? search_run(search, pairing->start->key, count, bound_task, pairing, error)
                     : HB_OK;
    for (int i = 0; i < count; i++) {
        const int class = pairing->batch_start + i;
        /* The bar's worst only falls, so the one that the bounds were held to is the highest. */
        pairing->worst_assumed[class] = worst_of_bounds ? worst_of_bounds : pairing->bar.worst;
        if (!status && (pairing->batch[i].count || !pairing->top)) {
            Openings seconds;
            status = sweep_after(pairing, class, pairing->batch[i], &seconds, error);
            add_rows(pairing, &pairing->firsts.items[class], &seconds);
            openings_clear(&seconds);
        }
        survivors_clear(&pairing->batch[i]);
    }
    return status;
}

static hb_status rank_by_totals(Pairing *pairing, hb_error *error) {
    const int fitting =
        BATCH_BYTES / (int)(sizeof(Total) + sizeof(Code)) / pairing->analyser->game->guess_count;
    const int most = max_int(1, min_int(fitting, MOST_IN_BATCH));
    hb_status status = HB_OK;
    for (int size = 1; !status && pairing->batch_start < pairing->firsts.count;
         size = min_int(2 * size, most)) {
        size = min_int(size, pairing->firsts.count - pairing->batch_start);
        status = rank_batch(pairing, size, error);
        pairing->batch_start += size;
        if (pairing->top)
            keep_the_best(pairing);
    }
    return status;
}

static void drop_rows_of(Pairing *pairing, const Class *class) {
    Openings *kept = pairing->kept;
    const Code *guesses = pairing->analyser->game->guesses;
    for (int member = class->first; member < class->first + class->count; member++)
        for (int i = kept->count; i-- > 0;)
            if (kept->rows[i].first == guesses[pairing->firsts.members[member]])
                kept->rows[i] = kept->rows[--kept->count];
}

/* No pair is shallower than the best policy that opens with its first guess and is then free, nor
 * than the best of all. Only where those leave room is the sweep made again, in full. */
static hb_status seek_shallower(Pairing *pairing, hb_error *error) {
    Search *search = pairing->analyser->search;
    const Classes *firsts = &pairing->firsts;
    hb_status status = HB_OK;
    bool any_can = false;
    for (int class = 0, asked = 0; !status && class < firsts->count; class ++) {
        const int worst = pairing->worst_assumed[class];
        const Forced first = {.first =
                                  pairing->analyser->game->guesses[firsts->items[class].guess]};
        bool can = false;
        if (worst && worst != asked)
            status = can_keep_to(search, pairing->start, (Forced){.first = NO_CODE},
                                 (asked = worst) - 1, &any_can, error);
        if (!status && worst && any_can)
            status = can_keep_to(search, pairing->start, first, worst - 1, &can, error);
        if (status || !can)
            continue;
        Openings seconds;
        if (!(status = sweep_after(pairing, class, (Survivors){0}, &seconds, error))) {
            drop_rows_of(pairing, &firsts->items[class]);
            add_rows(pairing, &firsts->items[class], &seconds);
            keep_the_best(pairing);
        }
        openings_clear(&seconds);
    }
    return status;
}

/* Finds room for the rows, so that a ranking too long for the memory fails before its search. They
 * may take half of what is free, since the cache has yet to grow. */
static hb_status reserve_rows(Pairing *pairing, hb_error *error) {
    enum { BYTES_TO_SORT = 2 * sizeof(void *) };
    const long long guesses = pairing->analyser->game->guess_count;
    const long long pairs = pairing->firsts.member_count * guesses;
    pairing->top = pairing->request->top < min_total(pairs, INT_MAX) ? pairing->request->top : 0;
    const long long rows = pairing->top ? min_total(2LL * pairing->top + guesses, pairs) : pairs;
    if (rows >= INT_MAX ||
        (unsigned long long)rows > memory_available() / 2 / (sizeof(Opening) + BYTES_TO_SORT))
        return FAIL(error,
                    "a ranking of up to %lld pairs does not fit the memory: ask for the best few "
                    "with --top, which is far quicker too",
                    pairing->top ? pairing->top : pairs);
    pairing->kept->rows = malloc((size_t)(rows + 1) * sizeof(Opening));
    return pairing->kept->rows ? HB_OK : OUT_OF_MEMORY(error);
}

static hb_status prepare(Pairing *pairing, hb_error *error) {
    const Analyser *analyser = pairing->analyser;
    const int threads = analyser->options.threads;
    const WantedGuesses wanted = {.only_telling = pairing->request->skip_useless,
                                  .with_ways = true,
                                  .only_lowest = pairing->request->classes};
    if (!classes_find(analyser->symmetries, pairing->start, wanted, &pairing->firsts))
        return OUT_OF_MEMORY(error);
    if (reserve_rows(pairing, error))
        return HB_ERROR;
    const bool ready =
        (pairing->worst_assumed = calloc(pairing->firsts.count + 1, sizeof(int))) &&
        classes_sort_by_promise(&pairing->firsts, pairing->start, threads, &analyser->stop) &&
        (!pairing->top ||
         pair_bounds_prepare(&pairing->bounds, pairing->start, threads, &analyser->stop));
    return ready ? HB_OK : OUT_OF_MEMORY(error);
}

hb_status value_pairs(const Analyser *analyser, const Position *position,
                      const OpeningsRequest *request, Openings *openings, hb_error *error) {
    *openings = (Openings){.weight = position->weight, .classes = request->classes, .pairs = true};
    Pairing pairing = {analyser, position, request, .kept = openings};
    hb_status status = prepare(&pairing, error);
    status = status ? status : rank_by_totals(&pairing, error);
    if (!status && !request->by_average)
        status = seek_shallower(&pairing, error);
    if (openings->rows)
        keep_the_best(&pairing);
    free(pairing.worst_assumed);
    pair_bounds_clear(&pairing.bounds);
    classes_clear(&pairing.firsts);
    return status;
}
