/* Values every second guess, not only the best. Only the lowest opening of a class is searched: the
 * symmetry that turns it into another turns its parts and second guesses into the other's.
 *
 * The openings are taken a window at a time, with as many classes as fit a fixed memory. All
 * threads value those classes, and then they all hand out the window's rows. */
#include <stdlib.h>
#include <string.h>

#include "engine/analyser/state.h"
#include "engine/game/restriction.h"
#include "engine/position/classes.h"

enum { TASK_GUESSES = 128, WINDOW_BYTES = 64 << 20, PIECE_ROWS = 1 << 16, NO_ROW = -1 };

/* Whether the guess is allowed for the part, and splits it or wins. */
static bool has_row(const Position *part, int guess) {
    const Game *game = position_game(part);
    return !position_is_over(part) &&
           (game->restriction == UNRESTRICTED ||
            game_allows(game, &part->history.last, 1, game->guesses[guess])) &&
           column_tells(part, table_column_of(part->table, guess));
}

typedef struct {
    const Position *start;
    const Stop *stop;
    Classes classes;
    _Atomic long long rows;
    atomic_bool out_of_memory;
} Counting;

static void count_rows(void *context, int item, int thread) {
    (void)thread;
    Counting *counting = context;
    if (stop_is_due(counting->stop))
        return;
    const Class *class = &counting->classes.items[item];
    const Split split = split_create(counting->start, class->guess);
    long long rows = 0;
    for (int part = 0; part < split.count && !stop_is_due(counting->stop); part++)
        for (int guess = 0; guess < position_game(counting->start)->guess_count; guess++)
            rows += has_row(&split.parts[part], guess);
    counting->rows += rows * class->count;
    if (!split.parts)
        counting->out_of_memory = true;
    free(split.parts);
}

hb_status analyser_count_all_follow_ups(Analyser *analyser, const OpeningsRequest *request,
                                        long long *rows, hb_error *error) {
    const WantedGuesses wanted = {request->firsts, request->first_count,
                                  .only_lowest = request->classes};
    Position *start = NULL;
    hb_status status = analyser_prepare(analyser, (Steps){0}, &start, error);
    Counting counting = {start, .stop = &analyser->options.stop};
    if (!status && classes_find(analyser->symmetries, start, wanted, &counting.classes)) {
        threads_for(analyser->options.threads, counting.classes.count, count_rows, &counting);
        status = counting.out_of_memory       ? OUT_OF_MEMORY(error)
                 : stop_is_due(counting.stop) ? OUT_OF_TIME(error)
                                              : HB_OK;
    } else if (!status) {
        status = OUT_OF_MEMORY(error);
    }
    *rows = counting.rows;
    classes_clear(&counting.classes);
    free(start);
    return status;
}

/* The second guesses after the lowest opening of a class. */
typedef struct {
    Split split;
    SecondGuess *values; /* by part, and then by guess; NULL while the class is out of the window */
    int wanted_until;    /* the end of the last window that has it */
} Valued;

/* Where an opening lies in the classes. */
typedef struct {
    int class;
    int member;
} Membership;

/* Some of an opening's parts, whose rows one thread hands out. */
typedef struct {
    int opening;
    int first_part;
    int end_part;
} Piece;

typedef struct {
    const Position *part;
    int cap;
    SecondGuess *values;
} PartTasks;

typedef struct {
    Analyser *analyser;
    const Openings *openings;
    const FollowUpSink *sink;
    Classes classes;
    Membership *memberships; /* by guess */
    Valued *valued;          /* by class */
    int start;               /* of the window, in the openings */
    int end;
    PartTasks *parts; /* that the window has yet to value */
    Piece *pieces;
    atomic_int status;
    hb_error *error;
} Stream;

static Membership membership_of(const Stream *stream, int opening) {
    return stream->memberships[game_find_guess(stream->analyser->game,
                                               stream->openings->rows[opening].guess)];
}

/* False if out of memory. */
static bool find_classes(Stream *stream, const Position *start) {
    const Openings *openings = stream->openings;
    const Classes *classes = &stream->classes;
    Code *codes = malloc((openings->count + 1) * sizeof *codes);
    for (int i = 0; codes && i < openings->count; i++)
        codes[i] = openings->rows[i].guess;
    const bool found =
        codes &&
        classes_find(stream->analyser->symmetries, start,
                     (WantedGuesses){codes, openings->count, .with_ways = true},
                     &stream->classes) &&
        (stream->valued = calloc(classes->count + 1, sizeof(Valued))) &&
        (stream->memberships = calloc(position_game(start)->guess_count, sizeof(Membership)));
    for (int class = 0; found && class < classes->count; class ++)
        for (int i = 0, at = classes->items[class].first; i < classes->items[class].count; i++)
            stream->memberships[classes->members[at + i]] = (Membership){class, at + i};
    free(codes);
    return found;
}

static void forget(Valued *valued) {
    free(valued->split.parts);
    free(valued->values);
    *valued = (Valued){0};
}

/* A class that is in the next window too keeps its values. Openings of one class tie, so they are
 * seldom far apart. Returns the number of parts in the window. */
static size_t move_window(Stream *stream) {
    const size_t memory = stream->analyser->options.memory;
    const size_t room = min_size(memory ? memory / 4 : SIZE_MAX, WINDOW_BYTES) /
                        sizeof(SecondGuess) / stream->analyser->game->guess_count;
    const int start = stream->start = stream->end;
    size_t parts = 0;
    for (size_t held = 0; stream->end < stream->openings->count; stream->end++) {
        Valued *valued = &stream->valued[membership_of(stream, stream->end).class];
        const size_t own = stream->openings->rows[stream->end].parts;
        held += valued->wanted_until <= start ? own : 0;
        if (held > room && valued->wanted_until <= start && stream->end > start)
            break;
        valued->wanted_until = stream->end + 1;
        parts += own;
    }
    for (Valued *valued = stream->valued; valued < stream->valued + stream->classes.count; valued++)
        if (valued->wanted_until <= start)
            forget(valued);
    return parts;
}

static int tasks_per_part(const Stream *stream) {
    return (stream->analyser->game->guess_count + TASK_GUESSES - 1) / TASK_GUESSES;
}

static SecondGuess value_second(Worker *worker, const Position *part, int guess, int cap) {
    if (!has_row(part, guess))
        return (SecondGuess){.guess = NO_ROW};
    Value value = solve_guess(worker, part, guess, cap, NO_POLICY);
    if (!value.exact)
        return (SecondGuess){.guess = guess};
    value = least_depth(worker, part, guess, value);
    return (SecondGuess){guess, 1 + value.depth, part->weight + value.total};
}

static void value_task(Worker *worker, void *context, int task) {
    const Stream *stream = context;
    const PartTasks *tasks = &stream->parts[task / tasks_per_part(stream)];
    const int first = task % tasks_per_part(stream) * TASK_GUESSES;
    const int count = min_int(TASK_GUESSES, stream->analyser->game->guess_count - first);
    SecondGuess values[TASK_GUESSES];
    for (int i = 0; i < count; i++)
        values[i] = value_second(worker, tasks->part, first + i, tasks->cap);
    if (task_finish(worker))
        memcpy(tasks->values + first, values, count * sizeof *values);
}

static hb_status value_window(Search *search, Stream *stream, const Position *start,
                              hb_error *error) {
    const size_t guesses = position_game(start)->guess_count;
    int count = 0;
    for (int opening = stream->start; opening < stream->end; opening++) {
        const int class = membership_of(stream, opening).class;
        Valued *valued = &stream->valued[class];
        if (valued->values)
            continue;
        valued->split = split_create(start, stream->classes.items[class].guess);
        if (!valued->split.parts ||
            !(valued->values = calloc(valued->split.count, guesses * sizeof(SecondGuess))))
            return OUT_OF_MEMORY(error);
        for (int part = 0; part < valued->split.count; part++)
            stream->parts[count++] =
                (PartTasks){&valued->split.parts[part], stream->openings->rows[opening].worst - 1,
                            valued->values + part * guesses};
    }
    return search_run(search, start->key, count * tasks_per_part(stream), value_task, stream,
                      error);
}

/* The values of the part that the symmetry turns into this one. */
static const SecondGuess *values_of(const Game *game, const Valued *valued, const Symmetry *way,
                                    const FollowUp *part) {
    for (size_t at = 0;; at++) {
        const Code secret = position_code(&valued->split.parts[at], 0);
        if (score(part->guess, symmetry_apply(way, secret, game->rules.length), game->rules) ==
            part->reply)
            return valued->values + at * game->guess_count;
    }
}

/* False if out of memory. */
static bool give_piece(const Stream *stream, Piece piece, int thread) {
    const Game *game = stream->analyser->game;
    const Membership own = membership_of(stream, piece.opening);
    const Symmetry *way = &stream->classes.ways[own.member];
    SecondGuess *rows = calloc(game->guess_count, sizeof *rows + sizeof(GuessIndex));
    if (!rows)
        return false;
    GuessIndex *source = (GuessIndex *)(rows + game->guess_count);
    for (int guess = 0; guess < game->guess_count; guess++)
        source[guess_image(stream->analyser->symmetries, way, guess)] = (GuessIndex)guess;
    bool given = true;
    for (int at = piece.first_part; given && at < piece.end_part; at++) {
        const FollowUp *part = &stream->openings->rows[piece.opening].follow_ups[at];
        const SecondGuess *values = values_of(game, &stream->valued[own.class], way, part);
        int count = 0;
        for (int guess = 0; guess < game->guess_count; guess++) {
            rows[count] = values[source[guess]];
            rows[count].guess = guess;
            count += values[source[guess]].guess != NO_ROW;
        }
        given = stream->sink->take(stream->sink->context, thread, part, rows, count);
    }
    free(rows);
    return given;
}

/* How much of a window's time goes to valuing, for the report of progress. */
static const double VALUING_SHARE = 0.6;

static bool prepare_piece(void *context, int item, int thread) {
    Stream *stream = context;
    const Piece piece = stream->pieces[item];
    const double done =
        piece.opening + VALUING_SHARE * (stream->end - piece.opening); /* in openings */
    if (thread == 0)
        search_set_stretch(stream->analyser->search, done / stream->openings->count, 0);
    return !stream->status && !analyser_watch(stream->analyser, thread) &&
           give_piece(stream, piece, thread);
}

static void finish_piece(void *context, bool prepared, int thread) {
    Stream *stream = context;
    if (!stream->status)
        stream->status = prepared ? stream->sink->emit(stream->sink->context, thread, stream->error)
                         : stop_is_due(&stream->analyser->stop) ? OUT_OF_TIME(stream->error)
                                                                : OUT_OF_MEMORY(stream->error);
}

static hb_status give_window(Stream *stream) {
    const int together = max_int(1, PIECE_ROWS / stream->analyser->game->guess_count);
    int count = 0;
    for (int opening = stream->start; opening < stream->end; opening++)
        for (int part = 0, parts = stream->openings->rows[opening].parts; part < parts;
             part += together)
            stream->pieces[count++] = (Piece){opening, part, min_int(part + together, parts)};
    threads_in_order(stream->analyser->options.threads, count, prepare_piece, finish_piece, stream);
    return stream->status;
}

static hb_status stream_all(Search *search, const Position *start, void *context, hb_error *error) {
    Stream *stream = context;
    const double count = stream->openings->count;
    stream->error = error;
    hb_status status = find_classes(stream, start) ? HB_OK : OUT_OF_MEMORY(error);
    while (!status && stream->end < stream->openings->count) {
        const size_t parts = move_window(stream);
        search_set_stretch(search, stream->start / count,
                           VALUING_SHARE * (stream->end - stream->start) / count);
        stream->parts = calloc(parts + 1, sizeof(PartTasks));
        stream->pieces = calloc(parts + 1, sizeof(Piece));
        status = stream->parts && stream->pieces ? value_window(search, stream, start, error)
                                                 : OUT_OF_MEMORY(error);
        status = status ? status : give_window(stream);
        free(stream->parts);
        free(stream->pieces);
    }
    return status;
}

hb_status analyser_all_follow_ups(Analyser *analyser, const Openings *openings,
                                  const FollowUpSink *sink, hb_error *error) {
    Stream stream = {analyser, openings, .sink = sink};
    const hb_status status =
        analyser_lend(analyser, "valuing all follow-ups", (Steps){0}, stream_all, &stream, error);
    for (int class = 0; stream.valued && class < stream.classes.count; class ++)
        forget(&stream.valued[class]);
    free(stream.valued);
    free(stream.memberships);
    classes_clear(&stream.classes);
    return status;
}
