/* A heuristic breaks ties for the lowest code, so two openings that are alike by symmetry can come
 * to different totals. But the same guesses tie after both, up to that symmetry. So each class of
 * openings is played out from one of them, with the ties at each position found once, and only the
 * choice among them made as the other opening would make it. */
#include "policy/heuristic_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/threads.h"
#include "game/orbits.h"
#include "policy/greedy.h"

enum { STRATEGIES = MOST_PARTS - MINIMAX + 1 };

static const double REPORT_SECONDS = 0.1;

/* A tree that has grown past this is dropped between openings. */
static const size_t TREE_BYTES = (size_t)64 << 20;

/* A guess at a position, with those of its parts that have been reached. */
typedef struct Branch {
    Code guess;
    Figures figures; /* of the guess itself and the parts that need no choice */
    int part_count;
    struct Node *parts;
    int *secrets;
    struct Branch *next;
} Branch;

typedef struct Node {
    SecretSet set;
    CodeList ties; /* none until the position is first reached */
    Branch *branches;
} Node;

typedef struct {
    const Game *game;
    const Greedy *greedy;
    const Symmetry *way; /* from the tree's opening to the one in hand */
    size_t bytes;
} Walk;

static void node_clear(Node *node) {
    for (Branch *branch = node->branches, *next = NULL; branch; branch = next) {
        for (int i = 0; i < branch->part_count; i++)
            node_clear(&branch->parts[i]);
        next = branch->next;
        free(branch->parts);
        free(branch->secrets);
        free(branch);
    }
    free(node->ties.codes);
    *node = (Node){.set = node->set};
}

static hb_status grow(Walk *walk, SecretSet set, Branch *branch) {
    const Game *game = walk->game;
    branch->secrets = malloc(set.count * sizeof(int));
    const Reply win = reply_win(game->rules);
    const int most_parts = set.count < win ? set.count : win;
    branch->parts = calloc(most_parts, sizeof(Node));
    walk->bytes += sizeof *branch + set.count * sizeof(int) + most_parts * sizeof(Node);
    if (!branch->secrets || !branch->parts)
        return HB_ERROR;
    int starts[MAX_REPLIES + 1];
    set_split(game, set, branch->guess, branch->secrets, starts);
    branch->figures.worst = 1;
    for (int i = 0; i < set.count; i++)
        branch->figures.total += game_weight(game, set.secrets[i]);
    for (Reply reply = 0; reply < win; reply++) {
        const SecretSet part = {branch->secrets + starts[reply], starts[reply + 1] - starts[reply]};
        if (part.count > 1) {
            branch->parts[branch->part_count++].set = part;
        } else if (part.count == 1 && game->goal == GOAL_HIT) {
            branch->figures.worst = 2;
            branch->figures.total += game_weight(game, *part.secrets);
        }
    }
    return HB_OK;
}

static hb_status find_branch(Walk *walk, Node *node, Code guess, Branch **found) {
    for (*found = node->branches; *found; *found = (*found)->next)
        if ((*found)->guess == guess)
            return HB_OK;
    *found = malloc(sizeof **found);
    if (!*found)
        return HB_ERROR;
    **found = (Branch){.guess = guess, .next = node->branches};
    node->branches = *found;
    return grow(walk, node->set, *found);
}

static hb_status choose(Walk *walk, Node *node, Code *guess) {
    if (!node->ties.count) {
        const hb_status status = greedy_choose(walk->greedy, node->set, &node->ties);
        if (status)
            return status;
        walk->bytes += node->ties.count * sizeof(Code);
    }
    Code lowest = NO_CODE;
    for (const Code *tie = node->ties.codes; tie < node->ties.codes + node->ties.count; tie++) {
        const Code image = symmetry_apply(walk->way, *tie, node->ties.length);
        if (image < lowest) {
            lowest = image;
            *guess = *tie;
        }
    }
    return HB_OK;
}

static hb_status play_out(Walk *walk, Node *node, Code guess, Figures *figures) {
    Branch *branch = NULL;
    hb_status status = guess == NO_CODE ? choose(walk, node, &guess) : HB_OK;
    status = status ? status : find_branch(walk, node, guess, &branch);
    if (status)
        return status;
    *figures = branch->figures;
    for (int i = 0; i < branch->part_count && !status; i++) {
        Figures part = {0};
        status = play_out(walk, &branch->parts[i], NO_CODE, &part);
        figures->worst = part.worst + 1 > figures->worst ? part.worst + 1 : figures->worst;
        figures->total += part.total;
    }
    return status;
}

typedef struct {
    const Game *game;
    const HeuristicTableRequest *request;
    Greedy *greedy[STRATEGIES];
    int *secrets; /* every index */
    /* The openings wanted, class after class, and the way to each from its class's source. */
    uint16_t *openings;
    Symmetry *ways;
    int opening_count;
    struct Class {
        Code source;
        int first;
        int end;
    } * classes;
    int class_count;
    HeuristicRow *rows;
    int done;
    double next_report;
    atomic_int status;
} Work;

static bool list_classes(Work *work) {
    const Game *game = work->game;
    const HeuristicTableRequest *request = work->request;
    GuessIndex *index = guess_index_create(game);
    bool *seen = calloc(2 * (size_t)game->guess_count, sizeof *seen);
    const bool ready = index && seen;
    bool *wanted = ready ? seen + game->guess_count : NULL;
    for (int i = 0; ready && request->firsts && i < request->first_count; i++)
        wanted[guess_index_find(index, request->firsts[i])] = true;
    Group group;
    symmetry_group(game, symmetry_is_free(game), game->secrets, game->secret_count, &group);
    for (int guess = 0; ready && guess < game->guess_count; guess++) {
        if (seen[guess] || (request->firsts && !wanted[guess]))
            continue;
        const int first = work->opening_count;
        const int end = first + orbit_list(index, &group, guess, seen, work->openings + first,
                                           work->ways + first);
        for (int at = first; at < end; at++)
            if (!request->firsts || wanted[work->openings[at]]) {
                work->openings[work->opening_count] = work->openings[at];
                work->ways[work->opening_count++] = work->ways[at];
            }
        work->classes[work->class_count++] =
            (struct Class){game->guesses[guess], first, work->opening_count};
    }
    free(seen);
    free(index);
    return ready;
}

static void count_done(Work *work) {
    const HeuristicTableRequest *request = work->request;
#pragma omp critical(heuristic_table_progress)
    {
        work->done++;
        if (request->progress && clock_now() >= work->next_report) {
            work->next_report = clock_now() + REPORT_SECONDS;
            request->progress(request->context, "heuristics",
                              work->done / ((double)STRATEGIES * work->opening_count));
        }
    }
}

static hb_status value_class(Work *work, const struct Class *class, int rule) {
    const Game *game = work->game;
    Node root = {.set = {work->secrets, game->secret_count}};
    Walk walk = {.game = game, .greedy = work->greedy[rule]};
    const bool known = game->secret_count == 1 && game->goal == GOAL_IDENTIFY;
    hb_status status = HB_OK;
    for (int at = class->first; at < class->end && !status && !work->status; at++) {
        Figures figures = {0};
        walk.way = &work->ways[at];
        if (stop_is_due(&work->request->stop))
            status = HB_TIMEOUT;
        else if (!known)
            status = play_out(&walk, &root, class->source, &figures);
        work->rows[rule * work->opening_count + at] = (HeuristicRow){
            MINIMAX + rule, game->guesses[work->openings[at]], figures.worst, figures.total};
        if (walk.bytes > TREE_BYTES) {
            node_clear(&root);
            walk.bytes = 0;
        }
        count_done(work);
    }
    node_clear(&root);
    return status;
}

static void value_classes(void *context, int thread) {
    (void)thread;
    Work *work = context;
#pragma omp for schedule(dynamic)
    for (int job = 0; job < STRATEGIES * work->class_count; job++) {
        const hb_status status =
            value_class(work, &work->classes[job / STRATEGIES], job % STRATEGIES);
        if (status)
            work->status = status;
    }
}

static int in_table_order(const void *left, const void *right) {
    const HeuristicRow *a = left;
    const HeuristicRow *b = right;
    if (a->strategy != b->strategy)
        return a->strategy < b->strategy ? -1 : 1;
    const int by_figures = figures_compare(WORST_FIRST, FIGURES_OF(a), FIGURES_OF(b));
    return by_figures ? by_figures : code_compare(&a->guess, &b->guess);
}

void heuristic_table_sort(HeuristicTable *table) {
    qsort(table->rows, table->count, sizeof *table->rows, in_table_order);
}

static bool prepare(Work *work) {
    const Game *game = work->game;
    const size_t guesses = game->guess_count;
    work->secrets = malloc(game->secret_count * sizeof *work->secrets);
    work->openings = malloc(guesses * sizeof *work->openings);
    work->ways = malloc(guesses * sizeof *work->ways);
    work->classes = malloc(guesses * sizeof *work->classes);
    work->rows = malloc(STRATEGIES * guesses * sizeof *work->rows);
    bool ready = work->secrets && work->openings && work->ways && work->classes && work->rows;
    for (int rule = 0; rule < STRATEGIES && ready; rule++) {
        work->greedy[rule] = greedy_create(game, MINIMAX + rule, &work->request->stop);
        ready = work->greedy[rule];
    }
    for (int i = 0; i < game->secret_count && ready; i++)
        work->secrets[i] = i;
    return ready && list_classes(work);
}

hb_status heuristic_table_fill(const Game *game, const HeuristicTableRequest *request,
                               HeuristicTable *table, hb_error *error) {
    Work work = {.game = game, .request = request};
    *table = (HeuristicTable){0};
    if (prepare(&work))
        threads_run(thread_count(request->threads), value_classes, &work);
    else
        work.status = HB_ERROR;
    for (int rule = 0; rule < STRATEGIES; rule++)
        greedy_free(work.greedy[rule]);
    free(work.secrets);
    free(work.openings);
    free(work.ways);
    free(work.classes);
    if (work.status) {
        free(work.rows);
        return work.status == HB_TIMEOUT ? OUT_OF_TIME(error) : OUT_OF_MEMORY(error);
    }
    *table = (HeuristicTable){work.rows, STRATEGIES * work.opening_count};
    heuristic_table_sort(table);
    return HB_OK;
}
