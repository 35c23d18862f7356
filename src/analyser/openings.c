/* Values every opening, a class at a time. */
#include <stdlib.h>
#include <string.h>

#include "analyser/state.h"
#include "position/classes.h"

typedef struct {
    const Position *start;
    Classes classes;
    bool follow_ups;
    bool ties;
    Opening *rows; /* one for each member */
} Sweep;

/* An answer's own depth is the next cap worth trying, less one. */
static Opening value_opening(Worker *worker, const Position *start, int guess, Split split) {
    Value value = solve_guess(worker, start, guess, UNCAPPED, NO_POLICY);
    Opening row = {.min_total = value.total, .parts = split.count};
    for (; value.exact; value = solve_guess(worker, start, guess, value.depth - 1, NO_POLICY)) {
        row.worst = value.depth;
        row.total = value.total;
    }
    for (int i = 0; i < split.count; i++)
        row.largest_part = max_int(row.largest_part, split.parts[i].count);
    return row;
}

/* Fills in one follow-up of each member of a class. A symmetry takes parts to parts, but under
 * `places` it may change their replies. */
static void follow_up(Worker *worker, const Sweep *sweep, const Class *class, const Position *part,
                      Opening *rows, int at, Choice *choices) {
    const Symmetry *ways = sweep->classes.ways + class->first;
    const int count = class->count;
    const Game *game = position_game(part);
    const bool over = position_is_over(part);
    if (!over && !choose_for_images(worker, part, rows->worst - 1, ways, count, choices))
        return;
    const int ties = sweep->ties && !over ? count_ties(worker, part, choices[0]) : 0;
    const Code secret = position_code(part, 0);
    for (int member = 0; member < count; member++) {
        const Code image = symmetry_apply(&ways[member], secret, game->rules.length);
        const Value value = over ? exactly(0, 0) : choices[member].value;
        rows[member].follow_ups[at] =
            (FollowUp){.guess = rows[member].guess,
                       .follow_up = over ? NO_CODE : game->guesses[choices[member].guess],
                       .reply = score(rows[member].guess, image, game->rules),
                       .secrets = part->count,
                       .weight = part->weight,
                       .worst = 1 + value.depth,
                       .total = part->weight + value.total,
                       .ties = ties};
    }
}

/* For `places`, where tables have the replies in the order of their numbers. */
static int by_reply(const void *left, const void *right) {
    return ((const FollowUp *)left)->reply - ((const FollowUp *)right)->reply;
}

/* False if out of memory. */
static bool value_class(Worker *worker, const Sweep *sweep, const Class *class, Split split,
                        Opening *rows) {
    const Game *game = position_game(sweep->start);
    Opening row = value_opening(worker, sweep->start, class->guess, split);
    row.class = game->guesses[class->guess];
    for (int member = 0; member < class->count; member++) {
        row.guess = game->guesses[sweep->classes.members[class->first + member]];
        if (sweep->follow_ups && !(row.follow_ups = calloc(split.count, sizeof(FollowUp))))
            return false;
        rows[member] = row;
    }
    Choice *choices = sweep->follow_ups ? malloc(class->count * sizeof *choices) : NULL;
    if (!choices)
        return !sweep->follow_ups;
    for (int at = 0; at < split.count && !worker_must_stop(worker); at++)
        follow_up(worker, sweep, class, &split.parts[at], rows, at, choices);
    for (int member = 0; member < class->count && game->rules.replies == REPLIES_PLACES; member++)
        qsort(rows[member].follow_ups, split.count, sizeof(FollowUp), by_reply);
    free(choices);
    return true;
}

static void class_job(Worker *worker, void *context, int job) {
    Sweep *sweep = context;
    const Class *class = &sweep->classes.items[job];
    const Split split = split_create(sweep->start, class->guess);
    Openings mine = {calloc(class->count, sizeof(Opening)), class->count, sweep->ties};
    if (!split.parts || !mine.rows || !value_class(worker, sweep, class, split, mine.rows)) {
        worker_out_of_memory(worker);
    } else if (job_finish(worker)) {
        memcpy(sweep->rows + class->first, mine.rows, mine.count * sizeof(Opening));
        mine.count = 0;
    }
    openings_clear(&mine);
    free(split.parts);
}

static int compare_openings(const void *left, const void *right) {
    const Opening *one = left;
    const Opening *other = right;
    const int order = figures_compare(WORST_FIRST, FIGURES_OF(one), FIGURES_OF(other));
    return order ? order : code_compare(&one->guess, &other->guess);
}

hb_status value_openings(Search *search, const Symmetries *symmetries, const Position *position,
                         const OpeningsRequest *request, Openings *openings, hb_error *error) {
    Sweep sweep = {position, .follow_ups = request->follow_ups, .ties = request->ties};
    const WantedGuesses wanted = {request->firsts, request->first_count, request->skip_useless,
                                  request->follow_ups};
    hb_status status =
        classes_find(symmetries, position, wanted, &sweep.classes) ? HB_OK : OUT_OF_MEMORY(error);
    if (!status && !(sweep.rows = calloc(sweep.classes.member_count + 1, sizeof(Opening))))
        status = OUT_OF_MEMORY(error);
    *openings = (Openings){sweep.rows, sweep.classes.member_count, request->ties};
    if (!status)
        status = search_run(search, position->key, sweep.classes.count, class_job, &sweep, error);
    if (!status)
        qsort(openings->rows, openings->count, sizeof(Opening), compare_openings);
    else
        openings_clear(openings);
    classes_clear(&sweep.classes);
    return status;
}
