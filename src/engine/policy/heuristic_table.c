/* A heuristic breaks ties for the lowest code, so two openings that are alike by symmetry can
 * have different totals. But the sets of guesses that tie after them are alike by that same
 * symmetry. So only the lowest opening of each class is rated, and its ties are noted. To value
 * another opening of the class, we replay those notes, and at each position take the tie whose
 * image under the symmetry is lowest. */
#include "engine/policy/heuristic_table.h"

#include <stdlib.h>

#include "engine/policy/heuristic.h"
#include "engine/position/classes.h"

enum { STRATEGIES = MOST_PARTS - MINIMAX + 1 };

/* Either a position's ties, under its key, or a split, under a key made of the position and the
 * guess. */
typedef struct {
    Fingerprint key;
    void *items; /* NULL in an empty slot */
    int count;
} Note;

/* A hash table, which is emptied between openings once it has grown past MOST_BYTES. */
enum { FIRST_SLOTS = 256, MOST_BYTES = 64 << 20 };
typedef struct {
    Note *slots;
    size_t mask;
    size_t count;
    size_t bytes;
} Notes;

static Note *note_slot(const Notes *notes, Fingerprint key) {
    size_t at = (size_t)key.low & notes->mask;
    while (notes->slots[at].items && !fingerprint_equal(notes->slots[at].key, key))
        at = (at + 1) & notes->mask;
    return &notes->slots[at];
}

/* An empty note is the caller's to fill. NULL if out of memory. */
static Note *note_for(Notes *notes, Fingerprint key) {
    if (2 * notes->count >= notes->mask) {
        const Notes old = *notes;
        notes->mask = old.mask ? 2 * old.mask + 1 : FIRST_SLOTS - 1;
        if (!(notes->slots = calloc(notes->mask + 1, sizeof(Note)))) {
            *notes = old;
            return NULL;
        }
        for (size_t at = 0; old.slots && at <= old.mask; at++)
            *note_slot(notes, old.slots[at].key) = old.slots[at];
        free(old.slots);
    }
    Note *note = note_slot(notes, key);
    notes->count += !note->items;
    note->key = key;
    return note;
}

static void notes_clear(Notes *notes) {
    for (size_t at = 0; notes->slots && at <= notes->mask; at++)
        free(notes->slots[at].items);
    free(notes->slots);
    *notes = (Notes){0};
}

typedef struct {
    Heuristic heuristic;
    const Symmetry *way; /* from the class's lowest opening to the one in hand */
    Notes notes;
} Walk;

static hb_status choose(Walk *walk, const Position *position, Code *guess) {
    Note *note = note_for(&walk->notes, position->key);
    if (!note)
        return HB_ERROR;
    if (!note->items) {
        CodeList ties;
        const hb_status status = heuristic_ties(&walk->heuristic, position, 1, &ties);
        *note = (Note){note->key, ties.codes, ties.count};
        walk->notes.bytes += ties.count * sizeof(Code);
        if (status)
            return status;
    }
    const int length = position_game(position)->rules.length;
    Code lowest = NO_CODE;
    for (const Code *tie = note->items, *end = tie + note->count; tie < end; tie++) {
        const Code image = note->count > 1 ? symmetry_apply(walk->way, *tie, length) : 0;
        if (image < lowest) {
            lowest = image;
            *guess = *tie;
        }
    }
    return HB_OK;
}

static Split noted_split(Walk *walk, const Position *position, Code guess) {
    /* A position's key is the sum of its secrets' fingerprints. The halves of the guess's are
     * swapped, or the new key would be that of a position with one more secret. */
    const Fingerprint print = fingerprint_of(guess);
    Note *note = note_for(&walk->notes,
                          fingerprint_add(position->key, (Fingerprint){print.high, print.low}));
    if (note && !note->items) {
        const Split split = split_create(position, game_find_guess(position_game(position), guess));
        *note = (Note){note->key, split.parts, split.count};
        walk->notes.bytes +=
            most_parts(position_game(position), position->count) * sizeof(Position);
    }
    return note ? (Split){note->items, note->count} : (Split){0};
}

/* Adds the position's cost to the figures. `guess` is NO_CODE for the heuristic's own choice.
 * `depth` is passed along, because a noted position may have been reached at another depth. */
static hb_status play_out(Walk *walk, const Position *position, int depth, Code guess,
                          Figures *figures) {
    if (position_is_over(position))
        return HB_OK;
    figures->worst = max_int(figures->worst, depth + 1);
    figures->total += position->weight;
    if (guess == NO_CODE && position->count == 1)
        return HB_OK;
    hb_status status = guess == NO_CODE ? choose(walk, position, &guess) : HB_OK;
    const Split split = status ? (Split){0} : noted_split(walk, position, guess);
    if (!status && !split.parts)
        return HB_ERROR;
    for (int i = 0; i < split.count && !status; i++)
        status = play_out(walk, &split.parts[i], depth + 1, NO_CODE, figures);
    return status;
}

typedef struct {
    const Position *start;
    const HeuristicTableOptions *options;
    Rating *ratings[STRATEGIES];
    Classes classes;
    HeuristicRow *rows;
    atomic_int done;
    atomic_int status;
} Filling;

static void value_class(void *context, int item, int thread) {
    Filling *filling = context;
    const HeuristicTableOptions *options = filling->options;
    const Game *game = position_game(filling->start);
    const Classes *classes = &filling->classes;
    const Class *class = &classes->items[item / STRATEGIES];
    const Rating *rating = filling->ratings[item % STRATEGIES];
    Walk walk = {.heuristic = {rating, options->symmetries, .stop = options->stop}};
    for (int at = class->first; at < class->first + class->count && !filling->status; at++) {
        Figures figures = {0};
        walk.way = &classes->ways[at];
        const hb_status status =
            stop_is_due(&options->stop)
                ? HB_TIMEOUT
                : play_out(&walk, filling->start, 0, game->guesses[class->guess], &figures);
        if (status)
            filling->status = status;
        filling->rows[item % STRATEGIES * classes->member_count + at] = (HeuristicRow){
            rating->strategy, game->guesses[classes->members[at]], figures.worst, figures.total};
        if (walk.notes.bytes > MOST_BYTES)
            notes_clear(&walk.notes);
        if (thread == 0)
            options->progress(options->context, (filling->done + at + 1.0 - class->first) /
                                                    (int)STRATEGIES / classes->member_count);
    }
    filling->done += class->count;
    notes_clear(&walk.notes);
}

static int in_table_order(const void *left, const void *right) {
    const HeuristicRow *a = left;
    const HeuristicRow *b = right;
    if (a->strategy != b->strategy)
        return a->strategy < b->strategy ? -1 : 1;
    const int by_figures = figures_compare(WORST_FIRST, FIGURES_OF(a), FIGURES_OF(b));
    return by_figures ? by_figures : code_compare(&a->guess, &b->guess);
}

/* Each strategy's rows lie together already. */
static void sort_strategy(void *context, int strategy, int thread) {
    (void)thread;
    const Filling *filling = context;
    const size_t count = filling->classes.member_count;
    heuristic_table_sort(&(HeuristicTable){filling->rows + strategy * count, (int)count});
}

void heuristic_table_sort(HeuristicTable *table) {
    qsort(table->rows, table->count, sizeof *table->rows, in_table_order);
}

hb_status heuristic_table_fill(const Position *start, const HeuristicTableOptions *options,
                               HeuristicTable *table, hb_error *error) {
    Filling filling = {.start = start, .options = options};
    const WantedGuesses wanted = {options->firsts, options->first_count, .with_ways = true,
                                  .only_lowest = options->classes};
    bool ready = classes_find(options->symmetries, start, wanted, &filling.classes);
    const int count = STRATEGIES * filling.classes.member_count;
    ready = ready && (filling.rows = malloc(count * sizeof *filling.rows));
    for (int i = 0; i < STRATEGIES && ready; i++)
        ready = (filling.ratings[i] = rating_create(position_game(start), MINIMAX + i));
    if (ready)
        threads_for(options->threads, STRATEGIES * filling.classes.count, value_class, &filling);
    for (int i = 0; i < STRATEGIES; i++)
        free(filling.ratings[i]);
    classes_clear(&filling.classes);
    *table = (HeuristicTable){0};
    if (!ready || filling.status) {
        free(filling.rows);
        return filling.status == HB_TIMEOUT ? OUT_OF_TIME(error) : OUT_OF_MEMORY(error);
    }
    threads_for(options->threads, STRATEGIES, sort_strategy, &filling);
    *table = (HeuristicTable){filling.rows, count};
    return HB_OK;
}
