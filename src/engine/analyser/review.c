/* The least total with a given guess is the weight of the position, plus the least totals of the
 * guess's parts. Those parts are the policy's next positions, so one search for each position
 * gives every loss. In the sum of the losses each position but the first cancels out, which
 * leaves the policy's total less the least total. */
#include "engine/analyser/review.h"

#include <stdlib.h>

#include "engine/analyser/state.h"
#include "engine/policy/tree.h"

typedef struct {
    PolicyTree tree;
    Loss *losses; /* for each node */
    Total *least; /* totals, for each node */
    int *tasks;   /* the node of each task in hand */
} Reviewing;

static void value_task(Worker *worker, void *context, int task) {
    Reviewing *reviewing = context;
    const int node = reviewing->tasks[task];
    const Value value = solve(worker, reviewing->tree.positions[node], UNCAPPED, NO_POLICY);
    if (task_finish(worker))
        reviewing->least[node] = value.total;
}

static void choose_task(Worker *worker, void *context, int task) {
    Reviewing *reviewing = context;
    const int node = reviewing->tasks[task];
    const Position *position = reviewing->tree.positions[node];
    Choice choice;
    if (choose(worker, position, UNCAPPED, &choice) && task_finish(worker))
        reviewing->losses[node].best_guess = position_game(position)->guesses[choice.guess];
}

/* The stages in their order, with rough shares of the time, for progress. */
typedef enum { VALUE_LATER_POSITIONS, VALUE_ROOT, CHOOSE_GUESSES } Stage;
static const double STAGE_STARTS[] = {0, 0.3, 0.8, 1};

static bool has_task(const Reviewing *reviewing, int node, Stage stage) {
    if (position_is_over(reviewing->tree.positions[node]))
        return false;
    return stage == CHOOSE_GUESSES ? reviewing->losses[node].loss > 0
                                   : (node == 0) == (stage == VALUE_ROOT);
}

/* Backwards through the tree, so that a position finds its parts in the cache. */
static hb_status run_stage(Search *search, Reviewing *reviewing, Stage stage, hb_error *error) {
    int count = 0;
    for (int node = reviewing->tree.count - 1; node >= 0; node--)
        if (has_task(reviewing, node, stage))
            reviewing->tasks[count++] = node;
    search_set_stretch(search, STAGE_STARTS[stage], STAGE_STARTS[stage + 1] - STAGE_STARTS[stage]);
    return search_run(search, fingerprint_of(stage), count,
                      stage == CHOOSE_GUESSES ? choose_task : value_task, reviewing, error);
}

static hb_status find_losses(Reviewing *reviewing, hb_error *error) {
    const TreeNode *nodes = reviewing->tree.nodes;
    for (int at = 0; at < reviewing->tree.count; at++) {
        const TreeNode *node = &nodes[at];
        if (node->guess == NO_CODE)
            continue;
        Total loss = reviewing->tree.positions[at]->weight - reviewing->least[at];
        for (const TreeNode *child = node + 1; child; child = node_next_child(node, child))
            loss += reviewing->least[child - nodes];
        if (loss < 0)
            return FAIL(error, "the policy beats what the search calls least: this is a bug, or a "
                               "damaged checkpoint");
        reviewing->losses[at] = (Loss){
            node->plays[0]->steps, node->depth, node->secrets, node->guess, NO_CODE, loss, at};
    }
    return HB_OK;
}

static hb_status review_from(Search *search, const Position *start, void *context,
                             hb_error *error) {
    Reviewing *reviewing = context;
    hb_status status = policy_tree_locate(&reviewing->tree, start, error);
    status = status ? status : run_stage(search, reviewing, VALUE_LATER_POSITIONS, error);
    status = status ? status : run_stage(search, reviewing, VALUE_ROOT, error);
    status = status ? status : find_losses(reviewing, error);
    return status ? status : run_stage(search, reviewing, CHOOSE_GUESSES, error);
}

static int compare_losses(const void *left, const void *right) {
    const Loss *one = left;
    const Loss *other = right;
    if (one->loss != other->loss)
        return total_compare(other->loss, one->loss);
    return one->depth != other->depth ? one->depth - other->depth : one->node - other->node;
}

hb_status analyser_review(Analyser *analyser, Steps after, const Policy *policy, Review *review,
                          hb_error *error) {
    *review = (Review){.total = policy_total(policy)};
    Reviewing reviewing = {0};
    hb_status status = policy_tree(policy, &reviewing.tree, error);
    const int nodes = reviewing.tree.count;
    if (!status) {
        review->rows = reviewing.losses = calloc(nodes, sizeof *reviewing.losses);
        reviewing.least = calloc(nodes, sizeof *reviewing.least);
        reviewing.tasks = calloc(nodes, sizeof *reviewing.tasks);
        status = reviewing.losses && reviewing.least && reviewing.tasks
                     ? analyser_lend(analyser, "reviewing", after, review_from, &reviewing, error)
                     : OUT_OF_MEMORY(error);
    }
    if (!status) {
        review->least_total = reviewing.least[0];
        for (int node = 0; node < nodes; node++)
            if (review->rows[node].loss > 0)
                review->rows[review->count++] = review->rows[node];
        qsort(review->rows, review->count, sizeof *review->rows, compare_losses);
    }
    free(reviewing.tasks);
    free(reviewing.least);
    policy_tree_clear(&reviewing.tree);
    return status;
}

void review_clear(Review *review) {
    free(review->rows);
    *review = (Review){0};
}
