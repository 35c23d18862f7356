#include "analysis/openings/second_guesses.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/openings/classes.h"

enum { JOB_GUESSES = 32 };

/* The second guesses for one first guess and reply. */
typedef struct {
    const Position *part;
    int cap;
    int count;
    uint16_t *guesses;
    Value *values;
} Batch;

/* Lists the guesses that are allowed for the part and split it, or win. */
static int list_guesses(const Search *search, const Position *part, uint16_t *guesses) {
    const Game *game = search_game(search);
    int count = 0;
    for (int guess = 0; guess < game->guess_count; guess++)
        if (guess_is_allowed(search, part, guess) && guess_tells(search, part, guess))
            guesses[count++] = (uint16_t)guess;
    return count;
}

hb_status second_guesses_count(const Search *search, const OpeningsRequest *request,
                               const Stop *stop, long long *rows, hb_error *error) {
    const Position root = search_root(search);
    uint16_t *guesses = malloc(search_game(search)->guess_count * sizeof *guesses);
    Classes classes = {0};
    hb_status status =
        guesses ? classes_find(search, request, &classes, error) : OUT_OF_MEMORY(error);
    *rows = 0;
    for (int i = 0; i < classes.count && !status; i++) {
        const Split split = split_create(search, &root, classes.items[i].guess);
        for (const Position *part = split.parts; part != split.parts + split.count; part++)
            if (!position_is_over(search, part) && !stop_is_due(stop))
                *rows += (long long)classes.items[i].count * list_guesses(search, part, guesses);
        status = !split.parts        ? OUT_OF_MEMORY(error)
                 : stop_is_due(stop) ? OUT_OF_TIME(error)
                                     : HB_OK;
        free(split.parts);
    }
    classes_clear(&classes);
    free(guesses);
    return status;
}

static void value_job(Worker *worker, void *context, int job) {
    Batch *batch = context;
    const int first = job * JOB_GUESSES;
    const int count = min_int(JOB_GUESSES, batch->count - first);
    Value values[JOB_GUESSES];
    for (int i = 0; i < count; i++) {
        const int guess = batch->guesses[first + i];
        values[i] = solve_guess(worker, batch->part, guess, batch->cap, NO_POLICY);
        if (values[i].exact)
            values[i] = least_depth(worker, batch->part, guess, values[i]);
    }
    if (job_finish(worker))
        memcpy(batch->values + first, values, count * sizeof *values);
}

static hb_status stream_part(Search *search, Batch *batch, FollowUp row,
                             const SecondGuesses *wanted, hb_error *error) {
    batch->count = list_guesses(search, batch->part, batch->guesses);
    const int jobs = (batch->count + JOB_GUESSES - 1) / JOB_GUESSES;
    hb_status status = search_run(search, batch->part->key, jobs, value_job, batch, error);
    for (int i = 0; i < batch->count && !status; i++) {
        const Value value = batch->values[i];
        row.follow_up = search_game(search)->guesses[batch->guesses[i]];
        row.worst = value.exact ? 1 + value.depth : 0;
        row.total = value.exact ? row.weight + value.total : 0;
        status = wanted->sink(wanted->context, &row, error);
    }
    return status;
}

hb_status second_guesses_stream(Search *search, void *context, hb_error *error) {
    const Openings *openings = ((const SecondGuesses *)context)->openings;
    const Game *game = search_game(search);
    const Position root = search_root(search);
    Batch batch = {.guesses = malloc(game->guess_count * sizeof *batch.guesses),
                   .values = malloc(game->guess_count * sizeof *batch.values)};
    hb_status status = batch.guesses && batch.values ? HB_OK : OUT_OF_MEMORY(error);
    for (int i = 0; i < openings->count && !status; i++) {
        const Opening *opening = &openings->rows[i];
        const Split split = split_create(
            search, &root, code_find(game->guesses, game->guess_count, opening->guess));
        status = split.parts ? HB_OK : OUT_OF_MEMORY(error);
        search_set_stretch(search, (double)i / openings->count, 1.0 / openings->count);
        batch.cap = opening->worst - 1;
        for (int part = 0; part < split.count && !status; part++) {
            batch.part = &split.parts[part];
            if (opening->follow_ups[part].follow_up != NO_CODE)
                status = stream_part(search, &batch, opening->follow_ups[part], context, error);
        }
        free(split.parts);
    }
    free(batch.guesses);
    free(batch.values);
    return status;
}
