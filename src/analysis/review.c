/* A guess's least total is the weight of its position plus the least totals of its parts, and those
 * parts are the policy's next positions. So one search for each position gives every loss, and the
 * sum of the losses telescopes to the policy's total less the root's least. */
#include "analysis/review.h"

#include <stdlib.h>

#include "policy/tree.h"
#include "search/search.h"

/* What is found out about a node of the tree. */
typedef struct {
    Total least;
    Total loss;
    Code best_guess;
} Finding;

typedef struct {
    PolicyTree tree;
    Finding *findings; /* for each node */
    int *jobs;         /* the node of each job in hand */
} Reviewing;

/* Free its `rows`, which are NULL if out of memory. */
static Position position_at(Worker *worker, const TreeNode *node) {
    const Search *search = worker_search(worker);
    const Game *game = search_game(search);
    uint16_t *secrets = malloc(node->secrets * sizeof *secrets);
    if (!secrets) {
        worker_out_of_memory(worker);
        return (Position){0};
    }
    for (int i = 0; i < node->secrets; i++)
        secrets[i] = (uint16_t)code_find(game->secrets, game->secret_count, node->plays[i]->secret);
    return position_of(search, secrets, node->secrets);
}

static void value_job(Worker *worker, void *context, int job) {
    Reviewing *reviewing = context;
    const int node = reviewing->jobs[job];
    const Position position = position_at(worker, &reviewing->tree.nodes[node]);
    if (!position.rows)
        return;
    const Value value = solve(worker, &position, UNCAPPED, NO_POLICY);
    if (job_finish(worker))
        reviewing->findings[node].least = value.total;
    free((void *)position.rows);
}

static void choose_job(Worker *worker, void *context, int job) {
    Reviewing *reviewing = context;
    const int node = reviewing->jobs[job];
    const Position position = position_at(worker, &reviewing->tree.nodes[node]);
    Choice choice;
    if (position.rows && choose(worker, &position, UNCAPPED, &choice) && job_finish(worker))
        reviewing->findings[node].best_guess =
            search_game(worker_search(worker))->guesses[choice.guess];
    free((void *)position.rows);
}

/* The stages in their order, with rough shares of the time, for progress. */
typedef enum { VALUE_LATER_POSITIONS, VALUE_ROOT, CHOOSE_GUESSES } Stage;
static const double STAGE_STARTS[] = {0, 0.3, 0.8, 1};

static bool has_job(const Reviewing *reviewing, int node, Stage stage) {
    if (reviewing->tree.nodes[node].secrets == 1)
        return false;
    return stage == CHOOSE_GUESSES ? reviewing->findings[node].loss > 0
                                   : (node == 0) == (stage == VALUE_ROOT);
}

/* Backwards through the tree, so that a position finds its parts in the cache. */
static hb_status run_stage(Search *search, Reviewing *reviewing, Stage stage, hb_error *error) {
    int count = 0;
    for (int node = reviewing->tree.count - 1; node >= 0; node--)
        if (has_job(reviewing, node, stage))
            reviewing->jobs[count++] = node;
    search_set_stretch(search, STAGE_STARTS[stage], STAGE_STARTS[stage + 1] - STAGE_STARTS[stage]);
    return count ? search_run(search, fingerprint_of(stage), count,
                              stage == CHOOSE_GUESSES ? choose_job : value_job, reviewing, error)
                 : HB_OK;
}

/* A lone secret needs no search: under hit it takes one more query, and under identify none. */
static void settle_lone_secrets(Reviewing *reviewing, Goal goal) {
    for (int i = 0; i < reviewing->tree.count; i++) {
        const TreeNode *node = &reviewing->tree.nodes[i];
        const Play *play = node->plays[0];
        if (node->secrets == 1 && node->guess != NO_CODE)
            reviewing->findings[i] =
                goal == GOAL_HIT ? (Finding){.least = play->weight, .best_guess = play->secret}
                                 : (Finding){.best_guess = NO_CODE};
    }
}

static hb_status find_losses(Reviewing *reviewing, hb_error *error) {
    const TreeNode *nodes = reviewing->tree.nodes;
    for (const TreeNode *node = nodes; node < nodes + reviewing->tree.count; node++) {
        if (node->guess == NO_CODE)
            continue;
        Finding *finding = &reviewing->findings[node - nodes];
        finding->loss = -finding->least;
        for (int i = 0; i < node->secrets; i++)
            finding->loss += node->plays[i]->weight;
        for (const TreeNode *child = node + 1; child; child = node_next_child(node, child))
            finding->loss += reviewing->findings[child - nodes].least;
        if (finding->loss < 0)
            return FAIL(error, "the policy beats what the search calls least: this is a bug, or a "
                               "damaged checkpoint");
    }
    return HB_OK;
}

static hb_status review_on(Search *search, void *context, hb_error *error) {
    Reviewing *reviewing = context;
    settle_lone_secrets(reviewing, search_game(search)->goal);
    hb_status status = run_stage(search, reviewing, VALUE_LATER_POSITIONS, error);
    if (!status)
        status = run_stage(search, reviewing, VALUE_ROOT, error);
    if (!status)
        status = find_losses(reviewing, error);
    return status ? status : run_stage(search, reviewing, CHOOSE_GUESSES, error);
}

static int compare_nodes(const void *left, const void *right, void *context) {
    const Reviewing *reviewing = context;
    const int one = *(const int *)left;
    const int other = *(const int *)right;
    const int by_loss =
        total_compare(reviewing->findings[other].loss, reviewing->findings[one].loss);
    const int by_depth = reviewing->tree.nodes[one].depth - reviewing->tree.nodes[other].depth;
    return by_loss ? by_loss : by_depth ? by_depth : one - other;
}

static hb_status list_losses(Reviewing *reviewing, Review *review, hb_error *error) {
    int *losers = reviewing->jobs;
    int count = 0;
    for (int node = 0; node < reviewing->tree.count; node++)
        if (reviewing->findings[node].loss > 0)
            losers[count++] = node;
    qsort_r(losers, count, sizeof *losers, compare_nodes, reviewing);
    review->least_total = reviewing->findings[0].least;
    review->rows = malloc((count + 1) * sizeof *review->rows);
    if (!review->rows)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < count; i++) {
        const TreeNode *node = &reviewing->tree.nodes[losers[i]];
        const Finding *finding = &reviewing->findings[losers[i]];
        review->rows[review->count++] =
            (Loss){node->plays[0]->steps, node->depth,         node->secrets,
                   node->guess,           finding->best_guess, finding->loss};
    }
    return HB_OK;
}

hb_status run_review(Run *run, const Policy *policy, Review *review, hb_error *error) {
    *review = (Review){.total = policy_total(policy)};
    Reviewing reviewing = {0};
    hb_status status = policy_tree(policy, &reviewing.tree, error);
    if (!status) {
        reviewing.findings = calloc(reviewing.tree.count, sizeof *reviewing.findings);
        reviewing.jobs = calloc(reviewing.tree.count, sizeof *reviewing.jobs);
        status = reviewing.findings && reviewing.jobs
                     ? run_with_search(run, "reviewing", review_on, &reviewing, error)
                     : OUT_OF_MEMORY(error);
    }
    if (!status)
        status = list_losses(&reviewing, review, error);
    free(reviewing.jobs);
    free(reviewing.findings);
    policy_tree_clear(&reviewing.tree);
    return status;
}

void review_clear(Review *review) {
    free(review->rows);
    *review = (Review){0};
}
