/* Values openings, a class at a time. Where only the best few are wanted, the likeliest go first,
 * and set a bar that most of the others are soon proven to miss. */
#include <stdlib.h>
#include <string.h>

#include "engine/analyser/contenders.h"
#include "engine/analyser/pair_bounds.h"
#include "engine/analyser/sweep.h"

typedef struct {
    const Position *start;
    Forced forced;
    Classes classes;
    bool by_average;
    bool follow_ups;
    bool ties;
    bool by_class;       /* a row stands for its class */
    Opening *rows;       /* one for each member; its worst is 0 until it is valued */
    int first_class;     /* of the tasks in hand */
    Bar bar;             /* an opening that misses it is left out */
    const Total *bounds; /* as in HeadStart */
} Sweep;

/* For the policies that play this guess after the forced ones. */
static Value solve_next(Worker *worker, const Sweep *sweep, int guess, int cap, Total budget) {
    const int count = forced_count(sweep->forced);
    if (!count || position_is_over(sweep->start))
        return solve_guess(worker, sweep->start, guess, cap, budget);
    Code codes[MAX_FORCED];
    for (int i = 0; i < count; i++)
        codes[i] = forced_at(sweep->forced, i);
    codes[count] = position_game(sweep->start)->guesses[guess];
    return solve_opening(worker, sweep->start, forced_of((Codes){codes, count + 1}), cap, budget);
}

/* By the first of the forced guesses or, if there is none, by this one. */
static Split split_by_next(const Position *position, Forced forced, int guess) {
    return split_create(position, forced.first == NO_CODE
                                      ? guess
                                      : game_find_guess(position_game(position), forced.first));
}

/* Counts the sets of secrets that are left after the forced guesses and this one. `split` comes
 * from `split_by_next`. False if out of memory. */
static bool count_parts(Split split, Forced forced, int guess, Opening *row) {
    bool counted = split.parts;
    for (const Position *part = split.parts; counted && part < split.parts + split.count; part++) {
        if (forced.first != NO_CODE && part->count > 1) {
            const Split next = split_by_next(part, forced_rest(forced), guess);
            counted = count_parts(next, forced_rest(forced), guess, row);
            free(next.parts);
            continue;
        }
        row->parts++;
        row->largest_part = max_int(row->largest_part, part->count);
    }
    return counted;
}

/* Lowers the cap until no policy fits. Each policy that is found tells the next cap to try: its
 * own depth, less one. */
static Opening value_opening(Worker *worker, const Sweep *sweep, int guess) {
    Value value = solve_next(worker, sweep, guess, UNCAPPED, NO_POLICY);
    Opening row = {.min_total = value.total};
    for (; value.exact; value = solve_next(worker, sweep, guess, value.depth - 1, NO_POLICY)) {
        row.worst = value.depth;
        row.total = value.total;
    }
    return row;
}

/* Fills in the follow-up for one part, for each opening of a class. The symmetry that turns one
 * opening into another turns its parts into theirs. Under `places` it may change a part's reply,
 * so that is scored again. */
static void follow_up(Worker *worker, const Sweep *sweep, const Class *class, const Position *part,
                      int cap, Opening *rows, int at, Choice *choices) {
    const Symmetry *ways = sweep->classes.ways + class->first;
    const int count = class->count;
    const Game *game = position_game(part);
    const bool over = position_is_over(part);
    if (!over && !choose_for_images(worker, part, cap, ways, count, choices))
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

static void value_members(Worker *worker, const Sweep *sweep, const Class *class, Opening *rows) {
    const Opening valued = value_opening(worker, sweep, class->guess);
    for (Opening *row = rows; row < rows + class->count; row++) {
        row->worst = valued.worst;
        row->total = valued.total;
        row->min_total = valued.min_total;
    }
}

/* The follow-ups come first, because choosing one also puts its part's total in the cache. They
 * are chosen without a cap, and again only where that choice is deeper than the opening's worst.
 * False if out of memory. */
static bool value_with_follow_ups(Worker *worker, const Sweep *sweep, const Class *class,
                                  Split split, Opening *rows) {
    for (int member = 0; member < class->count; member++)
        if (!(rows[member].follow_ups = calloc(split.count, sizeof(FollowUp))))
            return false;
    Choice *choices = rows->follow_ups ? malloc(class->count * sizeof *choices) : NULL;
    if (!choices)
        return false;
    for (int at = 0; at < split.count && !worker_must_stop(worker); at++)
        follow_up(worker, sweep, class, &split.parts[at], UNCAPPED, rows, at, choices);
    value_members(worker, sweep, class, rows);
    for (int at = 0; at < split.count && !worker_must_stop(worker); at++)
        if (rows->follow_ups[at].worst > rows->worst)
            follow_up(worker, sweep, class, &split.parts[at], rows->worst - 1, rows, at, choices);
    free(choices);
    const Rules rules = position_game(sweep->start)->rules;
    for (int member = 0; member < class->count && rules.replies == REPLIES_PLACES; member++)
        qsort(rows[member].follow_ups, split.count, sizeof(FollowUp), by_reply);
    return true;
}

/* False if out of memory. */
static bool value_class(Worker *worker, const Sweep *sweep, const Class *class, Split split,
                        Opening *rows) {
    const Game *game = position_game(sweep->start);
    Opening row = {.class = game->guesses[class->guess],
                   .class_size = sweep->by_class ? class->size : 1};
    if (!count_parts(split, sweep->forced, class->guess, &row))
        return false;
    for (int member = 0; member < class->count; member++) {
        row.guess = game->guesses[sweep->classes.members[class->first + member]];
        rows[member] = row;
    }
    if (sweep->follow_ups)
        return value_with_follow_ups(worker, sweep, class, split, rows);
    value_members(worker, sweep, class, rows);
    return true;
}

static bool bound_misses_bar(const Sweep *sweep, int guess) {
    return sweep->bounds && sweep->bounds[guess] > sweep->bar.figures.total;
}

static bool misses_bar(Worker *worker, const Sweep *sweep, int guess) {
    const Figures bar = sweep->bar.figures;
    return bar.worst &&
           (bound_misses_bar(sweep, guess) ||
            solve_next(worker, sweep, guess, bar.worst, bar.total + 1).total > bar.total) &&
           (sweep->bar.only_by_total ||
            solve_next(worker, sweep, guess, bar.worst - 1, NO_POLICY).total == NO_POLICY);
}

static void class_task(Worker *worker, void *context, int task) {
    Sweep *sweep = context;
    const Class *class = &sweep->classes.items[sweep->first_class + task];
    if (misses_bar(worker, sweep, class->guess)) {
        task_finish(worker);
        return;
    }
    const Split split = split_by_next(sweep->start, sweep->forced, class->guess);
    Openings mine = {calloc(class->count, sizeof(Opening)), class->count, .ties = sweep->ties};
    if (!split.parts || !mine.rows || !value_class(worker, sweep, class, split, mine.rows)) {
        worker_out_of_memory(worker);
    } else if (task_finish(worker)) {
        memcpy(sweep->rows + class->first, mine.rows, mine.count * sizeof(Opening));
        mine.count = 0;
    }
    openings_clear(&mine);
    free(split.parts);
}

/* Copies the rows that are valued. `valued` may be the sweep's own rows. */
static int gather_rows(const Sweep *sweep, Opening *valued) {
    int count = 0;
    for (int i = 0; i < sweep->classes.member_count; i++)
        if (sweep->rows[i].worst)
            valued[count++] = sweep->rows[i];
    return count;
}

typedef struct {
    const Position *position;
    Forced forced;
    int cap;
    bool can;
} DepthQuestion;

static void depth_task(Worker *worker, void *context, int task) {
    (void)task;
    DepthQuestion *question = context;
    const Value value =
        solve_opening(worker, question->position, question->forced, question->cap, NO_POLICY);
    if (task_finish(worker))
        question->can = value.total < NO_POLICY;
}

hb_status can_keep_to(Search *search, const Position *position, Forced forced, int cap, bool *can,
                      hb_error *error) {
    DepthQuestion question = {position, forced, cap, .can = true};
    search_set_scope(search, (Scope){.depth_only = true});
    const hb_status status = search_run(search, position->key, 1, depth_task, &question, error);
    search_set_scope(search, (Scope){0});
    *can = question.can;
    return status;
}

Figures bar_of_row(const Opening *row, bool by_average) {
    return by_average ? (Figures){UNCAPPED, row->min_total} : FIGURES_OF(row);
}

/* Sets the bar from the rows so far, if they give a better one. It then asks once whether any
 * opening has a lower worst, which saves asking that of each. */
static hb_status raise_bar(Search *search, Sweep *sweep, int top, hb_error *error) {
    Openings valued = {.rows = malloc(sweep->classes.member_count * sizeof(Opening))};
    if (!valued.rows)
        return OUT_OF_MEMORY(error);
    valued.count = gather_rows(sweep, valued.rows);
    openings_keep_best(&valued, sweep->by_average, 0);
    const Figures old = sweep->bar.figures;
    const Figures last =
        valued.count < top ? old : bar_of_row(&valued.rows[top - 1], sweep->by_average);
    bool shallower = valued.count && valued.rows[0].worst < last.worst;
    free(valued.rows);
    if (old.worst && figures_compare(WORST_FIRST, last, old) >= 0)
        return HB_OK;
    sweep->bar.figures = last;
    if (sweep->by_average || last.worst == old.worst)
        return HB_OK;
    const hb_status status = shallower ? HB_OK
                                       : can_keep_to(search, sweep->start, sweep->forced,
                                                     last.worst - 1, &shallower, error);
    sweep->bar.only_by_total = !shallower;
    return status;
}

/* Classes with bounds are in the order of those, so the ones that they rule out come last. */
static int classes_in_question(const Sweep *sweep) {
    int count = sweep->classes.count;
    while (sweep->bar.figures.worst && sweep->bar.only_by_total && count &&
           bound_misses_bar(sweep, sweep->classes.items[count - 1].guess))
        count--;
    return count;
}

/* Classes are valued in batches that double in size, and the bar moves only between batches. So
 * what is searched depends on neither threads nor ranks. */
static hb_status value_classes(Search *search, Sweep *sweep, int top, HeadStart known,
                               hb_error *error) {
    enum { FIRST_BATCH_UNDER_A_BAR = 64 };
    const Classes *classes = &sweep->classes;
    const double share = (known.span > 0 ? known.span : 1) / max_int(classes->count, 1);
    int end = !top ? classes->count : known.bar.figures.worst ? FIRST_BATCH_UNDER_A_BAR : 0;
    for (int members = 0, enough = !end ? top : 0; end < classes->count && members < enough; end++)
        members += classes->items[end].count;
    for (int count; (count = classes_in_question(sweep)) > sweep->first_class; end *= 2) {
        const int first = sweep->first_class;
        const Fingerprint name = fingerprint_add(sweep->start->key, (Fingerprint){.low = first});
        end = min_int(end, count);
        search_set_stretch(search, known.start + first * share, (end - first) * share);
        hb_status status = search_run(search, name, end - first, class_task, sweep, error);
        if (status || end == count)
            return status;
        search_set_stretch(search, known.start + end * share, 0);
        if ((status = raise_bar(search, sweep, top, error)))
            return status;
        sweep->first_class = end;
    }
    return HB_OK;
}

/* The search's symmetries keep all of the game's guesses. Once replies have barred some guesses, a
 * renaming need keep only the others, so more openings are alike. Those classes are found in the
 * game that is left, and then numbered by the guesses of the whole. False if out of memory. */
static bool find_classes_of_allowed(const Analyser *analyser, const Position *position,
                                    WantedGuesses wanted, Classes *classes) {
    Step *steps = malloc(position->depth * sizeof *steps);
    if (!steps)
        return false;
    position_steps(position, steps);
    Game *rest = NULL;
    game_after(analyser->game, steps, position->depth, &rest, &(hb_error){""});
    Symmetries *symmetries = rest ? symmetries_create(rest) : NULL;
    ReplyTable *table = symmetries ? table_of_game(rest, analyser->kernel, COLUMNS_BY_CODE) : NULL;
    const Position start = table ? position_at_start(table) : (Position){0};
    const bool found = table && classes_find(symmetries, &start, wanted, classes);
    for (int i = 0; found && i < classes->count; i++)
        classes->items[i].guess =
            game_find_guess(analyser->game, rest->guesses[classes->items[i].guess]);
    for (int i = 0; found && i < classes->member_count; i++)
        classes->members[i] =
            (GuessIndex)game_find_guess(analyser->game, rest->guesses[classes->members[i]]);
    table_free(table);
    free(symmetries);
    game_free(rest);
    free(steps);
    return found;
}

static bool find_classes(const Analyser *analyser, const Position *position, WantedGuesses wanted,
                         Classes *classes) {
    if (position->depth && analyser->game->restriction != UNRESTRICTED)
        return find_classes_of_allowed(analyser, position, wanted, classes);
    return classes_find(analyser->symmetries, position, wanted, classes);
}

hb_status sweep_guesses(const Analyser *analyser, const Position *position,
                        const OpeningsRequest *request, HeadStart known, Openings *openings,
                        hb_error *error) {
    Sweep sweep = {position,
                   forced_of(request->forced),
                   .by_average = request->by_average,
                   .follow_ups = request->follow_ups,
                   .ties = request->ties,
                   .by_class = request->classes,
                   .bar = {known.bar.figures, known.bar.only_by_total || request->by_average},
                   .bounds = known.bounds};
    const WantedGuesses wanted = {request->firsts,     request->first_count, request->skip_useless,
                                  request->follow_ups, request->forced,      request->classes,
                                  known.group};
    const bool listed =
        find_classes(analyser, position, wanted, &sweep.classes) &&
        (!request->top ||
         (known.bounds ? classes_sort_by_bounds(&sweep.classes, known.bounds)
                       : classes_sort_by_promise(&sweep.classes, position,
                                                 analyser->options.threads, &analyser->stop))) &&
        (sweep.rows = calloc(sweep.classes.member_count + 1, sizeof(Opening)));
    const hb_status status =
        listed ? value_classes(analyser->search, &sweep, request->top, known, error)
               : OUT_OF_MEMORY(error);
    *openings = (Openings){sweep.rows, listed ? gather_rows(&sweep, sweep.rows) : 0, request->ties,
                           position->weight, .classes = request->classes};
    classes_clear(&sweep.classes);
    return status;
}

typedef struct {
    PairBounds pairs;
    int first;
    Total *totals;
} Bounding;

static void bound_task(Worker *worker, void *context, int task) {
    (void)task;
    Bounding *bounding = context;
    Total *totals = pair_bounds_after(&bounding->pairs, worker, bounding->first, NO_POLICY);
    if (totals && task_finish(worker))
        bounding->totals = totals;
    else
        free(totals);
}

static hb_status bound_second_guesses(const Analyser *analyser, const Position *position,
                                      Code first, Total **totals, hb_error *error) {
    Bounding bounding = {.first = game_find_guess(analyser->game, first)};
    const hb_status status =
        pair_bounds_prepare(&bounding.pairs, position, analyser->options.threads, &analyser->stop)
            ? search_run(analyser->search, position->key, 1, bound_task, &bounding, error)
            : OUT_OF_MEMORY(error);
    pair_bounds_clear(&bounding.pairs);
    *totals = bounding.totals;
    return status;
}

hb_status value_openings(const Analyser *analyser, const Position *position,
                         const OpeningsRequest *request, Openings *openings, hb_error *error) {
    if (request->pairs)
        return value_pairs(analyser, position, request, openings, error);
    *openings = (Openings){0};
    Total *bounds = NULL;
    hb_status status =
        request->top && request->forced.count == 1 && !request->firsts
            ? bound_second_guesses(analyser, position, *request->forced.items, &bounds, error)
            : HB_OK;
    if (!status)
        status = sweep_guesses(analyser, position, request, (HeadStart){.bounds = bounds}, openings,
                               error);
    openings_keep_best(openings, request->by_average, request->top);
    free(bounds);
    return status;
}
