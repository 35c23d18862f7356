#include "analysis/openings/sweep.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/openings/classes.h"
#include "search/solve.h"
#include "search/team/team.h"
#include "search/ties.h"

typedef struct {
    Classes classes;
    bool follow_ups;
    Opening *rows; /* one for each member */
} Sweep;

/* An answer's own depth is the next cap worth trying, less one. */
static Opening value_opening(Worker *worker, int column, const Split *split) {
    const Position *root = &worker->search->root;
    Value value = solve_guess(worker, root, column, UNCAPPED, NO_POLICY);
    Opening row = {.min_total = value.total};
    for (; value.exact; value = solve_guess(worker, root, column, value.depth - 1, NO_POLICY)) {
        row.worst = value.depth;
        row.total = value.total;
    }
    EACH_REPLY(reply, split->replies) {
        row.parts++;
        row.largest_part = max_int(row.largest_part, split->parts[reply].count);
    }
    return row;
}

static Fingerprint image_key(const Game *game, const Position *position, const Symmetry *way) {
    Fingerprint key = {0};
    for (int i = 0; i < position->count; i++) {
        Code image = symmetry_apply(way, game->secrets[position->rows[i]], game->rules.length);
        key = fingerprint_add(key, fingerprint_of(image));
    }
    return key;
}

/* Symmetry carries the ties over to each member, but not the choice among them: the image of the
 * lowest tie need not be the lowest image. */
static void choose_follow_ups(Worker *worker, const Position *part, const Symmetry *ways,
                              Opening *rows, int count, int at) {
    const Search *search = worker->search;
    const long long start = worker->effort;
    const int cap = rows->worst - 1;
    Ties ties = {0};
    for (int member = 0; member < count; member++) {
        const Fingerprint key = image_key(search->game, part, &ways[member]);
        Choice choice;
        if (!choice_recall(search, key, cap, &choice)) {
            if (!ties.count && !ties_find(worker, part, cap, &ties))
                return;
            choice = ties_choose(search, &ties, &ways[member]);
            choice_learn(worker, key, cap, choice, start);
        }
        FollowUp *row = &rows[member].follow_ups[at];
        row->follow_up = search->game->guesses[choice.guess];
        row->worst += choice.value.depth;
        row->total += choice.value.total;
    }
}

static void follow_up(Worker *worker, const Split *split, const Symmetry *ways, Opening *rows,
                      int count) {
    const Game *game = worker->search->game;
    int at = 0;
    for (int hits = 0; hits <= game->rules.length; hits++)
        for (int blows = 0; hits + blows <= game->rules.length; blows++) {
            const Reply reply = reply_make(hits, blows);
            const Position *part = &split->parts[reply];
            if (!(split->replies >> reply & 1) || worker_must_stop(worker))
                continue;
            for (int member = 0; member < count; member++)
                rows[member].follow_ups[at] =
                    (FollowUp){rows[member].guess, NO_CODE, reply, part->count, 1, part->count};
            if (needs_a_guess(game, part, reply))
                choose_follow_ups(worker, part, ways, rows, count, at);
            at++;
        }
}

/* False if out of memory. */
static bool value_class(Worker *worker, const Sweep *sweep, const Class *class, uint16_t *room,
                        Opening *rows) {
    const Search *search = worker->search;
    const int column = search->table.column_of[class->guess];
    Split split;
    position_split(&search->table, &search->root, column, room, &split);
    Opening row = value_opening(worker, column, &split);
    assert(row.parts > 0);
    row.class = search->game->guesses[class->guess];
    for (int member = 0; member < class->count; member++) {
        row.guess = search->game->guesses[sweep->classes.members[class->first + member]];
        if (sweep->follow_ups && !(row.follow_ups = calloc(row.parts, sizeof(FollowUp))))
            return false;
        rows[member] = row;
    }
    if (sweep->follow_ups)
        follow_up(worker, &split, sweep->classes.ways + class->first, rows, class->count);
    return true;
}

static void class_job(Worker *worker, void *context, int job) {
    Sweep *sweep = context;
    const Class *class = &sweep->classes.items[job];
    Frame *frame = frame_push(worker);
    if (!frame)
        return;
    Openings mine = {calloc(class->count, sizeof(Opening)), class->count};
    if (!mine.rows || !value_class(worker, sweep, class, frame->indices, mine.rows)) {
        search_starve(worker->search);
    } else if (job_finish(worker)) {
        memcpy(sweep->rows + class->first, mine.rows, mine.count * sizeof(Opening));
        mine.count = 0;
    }
    openings_clear(&mine);
    frame_pop(worker);
}

static int compare_openings(const void *left, const void *right) {
    const Opening *one = left;
    const Opening *other = right;
    if (one->worst != other->worst)
        return one->worst - other->worst;
    if (one->total != other->total)
        return total_compare(one->total, other->total);
    return code_compare(&one->guess, &other->guess);
}

hb_status sweep_openings(Search *search, const OpeningsRequest *request, Openings *openings,
                         hb_error *error) {
    Sweep sweep = {.follow_ups = request->follow_ups};
    hb_status status = classes_find(search, request, &sweep.classes, error);
    if (!status && !(sweep.rows = calloc(sweep.classes.member_count + 1, sizeof(Opening))))
        status = OUT_OF_MEMORY(error);
    *openings = (Openings){sweep.rows, sweep.classes.member_count};
    if (!status)
        status = team_run(search, search->root.key, sweep.classes.count, class_job, &sweep, error);
    if (!status)
        qsort(openings->rows, openings->count, sizeof(Opening), compare_openings);
    else
        openings_clear(openings);
    classes_clear(&sweep.classes);
    return status;
}
