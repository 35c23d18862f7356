/* Values every second guess, not only the best. */
#include <stdlib.h>
#include <string.h>

#include "engine/analyser/state.h"
#include "engine/position/allowed.h"
#include "engine/position/classes.h"

enum { JOB_GUESSES = 32 };

/* The second guesses for one first guess and reply. */
typedef struct {
    const Openings *openings;
    FollowUpSink *sink;
    void *context;
    const Position *part;
    int cap;
    int count;
    GuessIndex *guesses;
    Column *columns;
    Value *values;
} Batch;

/* False if out of memory. Free `values` in either case. */
static bool batch_reserve(Batch *batch, size_t guesses) {
    batch->values = malloc(guesses * (sizeof(Value) + sizeof(GuessIndex) + sizeof(Column)));
    if (!batch->values)
        return false;
    batch->guesses = (GuessIndex *)(batch->values + guesses);
    batch->columns = (Column *)(batch->guesses + guesses);
    return true;
}

/* Lists the guesses that are allowed for the part and split it, or win, in the order of codes. */
static int list_guesses(Batch *batch, const Position *part) {
    const int guesses = position_game(part)->guess_count;
    memset(batch->guesses, 0, guesses * sizeof *batch->guesses);
    for (int i = position_allowed(part, batch->columns); i-- > 0;)
        batch->guesses[part->table->guess_of[batch->columns[i]]] =
            column_tells(part, batch->columns[i]);
    batch->part = part;
    batch->count = 0;
    for (int guess = 0; guess < guesses; guess++)
        if (batch->guesses[guess])
            batch->guesses[batch->count++] = (GuessIndex)guess;
    return batch->count;
}

static hb_status count_rows(const Position *start, const Classes *classes, const Stop *stop,
                            Batch *batch, long long *rows, hb_error *error) {
    for (const Class *class = classes->items; class < classes->items + classes->count; class ++) {
        const Split split = split_create(start, class->guess);
        if (!split.parts)
            return OUT_OF_MEMORY(error);
        for (const Position *part = split.parts; part < split.parts + split.count; part++)
            if (!position_is_over(part) && !stop_is_due(stop))
                *rows += (long long)class->count * list_guesses(batch, part);
        free(split.parts);
    }
    return stop_is_due(stop) ? OUT_OF_TIME(error) : HB_OK;
}

hb_status analyser_count_all_follow_ups(Analyser *analyser, const OpeningsRequest *request,
                                        long long *rows, hb_error *error) {
    const WantedGuesses wanted = {.guesses = request->firsts, .count = request->first_count};
    Position *start = NULL;
    Classes classes = {0};
    Batch batch = {0};
    *rows = 0;
    hb_status status = analyser_prepare(analyser, (Steps){0}, &start, error);
    if (!status)
        status = batch_reserve(&batch, analyser->game->guess_count) &&
                         classes_find(analyser->symmetries, start, wanted, &classes)
                     ? count_rows(start, &classes, &analyser->options.stop, &batch, rows, error)
                     : OUT_OF_MEMORY(error);
    classes_clear(&classes);
    free(batch.values);
    free(start);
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

static hb_status stream_part(Search *search, Batch *batch, const Position *part, FollowUp row,
                             hb_error *error) {
    const int jobs = (list_guesses(batch, part) + JOB_GUESSES - 1) / JOB_GUESSES;
    hb_status status = search_run(search, part->key, jobs, value_job, batch, error);
    for (int i = 0; i < batch->count && !status; i++) {
        const Value value = batch->values[i];
        row.follow_up = position_game(part)->guesses[batch->guesses[i]];
        row.worst = value.exact ? 1 + value.depth : 0;
        row.total = value.exact ? row.weight + value.total : 0;
        status = batch->sink(batch->context, &row, error);
    }
    return status;
}

static hb_status stream_all(Search *search, const Position *start, void *context, hb_error *error) {
    Batch *batch = context;
    const Openings *openings = batch->openings;
    hb_status status = HB_OK;
    for (int i = 0; i < openings->count && !status; i++) {
        const Opening *opening = &openings->rows[i];
        const Split split =
            split_create(start, game_find_guess(position_game(start), opening->guess));
        status = split.parts ? HB_OK : OUT_OF_MEMORY(error);
        search_set_stretch(search, (double)i / openings->count, 1.0 / openings->count);
        batch->cap = opening->worst - 1;
        for (int part = 0; part < split.count && !status; part++)
            if (opening->follow_ups[part].follow_up != NO_CODE)
                status = stream_part(search, batch, &split.parts[part], opening->follow_ups[part],
                                     error);
        free(split.parts);
    }
    return status;
}

hb_status analyser_all_follow_ups(Analyser *analyser, const Openings *openings, FollowUpSink *sink,
                                  void *context, hb_error *error) {
    Batch batch = {openings, sink, .context = context};
    const hb_status status = batch_reserve(&batch, analyser->game->guess_count)
                                 ? analyser_lend(analyser, "valuing all follow-ups", (Steps){0},
                                                 stream_all, &batch, error)
                                 : OUT_OF_MEMORY(error);
    free(batch.values);
    return status;
}
