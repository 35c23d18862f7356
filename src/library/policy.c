#include <stdlib.h>

#include "engine/analyser/review.h"
#include "engine/policy/build.h"
#include "library/library.h"

/* A function may play guesses that tell nothing, as a fixed list does, but not for ever. */
enum { MOST_IDLE_ROUNDS = 64 };

typedef struct {
    hb_policy *policy;
    const hb_policy_options *options;
    PolicyRequest request;
    Forced forced;
    /* For a caller's function. */
    double deadline, next_report;
    int idle_rounds; /* the last depths at which none of its guesses told anything */
} Finding;

static hb_status read_request(Finding *finding, const Position *start, hb_error *error) {
    const hb_policy_options *options = finding->options;
    PolicyRequest *request = &finding->request;
    *request = (PolicyRequest){OPTIMAL_WORST, NO_CODE, options->max_depth, options->width,
                               .within = options->within};
    if (options->strategy && !options->choose &&
        strategy_parse(options->strategy, &request->strategy, error))
        return HB_ERROR;
    if (request->width && options->choose)
        return FAIL(error, "width narrows an exact search, but a function is a heuristic");
    if (position_game(start)->goal == GOAL_HIT && position_is_over(start))
        return FAIL(error, "the game is over at this position");
    if (position_read_forced(start, options, &finding->forced, error))
        return HB_ERROR;
    request->first = finding->forced.first;
    request->then = finding->forced.then;
    if (request_check(request, position_game(start), error))
        return HB_ERROR;
    return position_history(start, &request->after, error);
}

static hb_status ask_policy(Analyser *analyser, void *context, hb_error *error) {
    Finding *finding = context;
    return analyser_policy(analyser, &finding->request, &finding->policy->result, error);
}

static bool goes_on(Finding *finding, double fraction) {
    const hb_policy_options *options = finding->options;
    if (!options->progress || clock_now() < finding->next_report)
        return true;
    finding->next_report = clock_now() + SECONDS_BETWEEN_REPORTS;
    return options->progress(&(hb_progress){"playing the function", .fraction = fraction},
                             options->context);
}

static hb_status ask_caller(void *context, const Position *positions, int count, int *guesses,
                            hb_error *error) {
    Finding *finding = context;
    const hb_policy_options *options = finding->options;
    const Game *game = position_game(positions);
    bool told = false;
    for (int i = 0; i < count; i++) {
        if (stop_is_due(&(Stop){.deadline = finding->deadline}))
            return OUT_OF_TIME(error);
        const hb_position position = {finding->policy->game, .at = &positions[i]};
        const char *text = goes_on(finding, (double)i / count)
                               ? options->choose(&position, options->context)
                               : NULL;
        if (!text) {
            error_describe(error, "cancelled");
            return HB_TIMEOUT;
        }
        Code guess = NO_CODE;
        if (position_read_guess(&positions[i], text, &guess, error))
            return HB_ERROR;
        guesses[i] = game_find_guess(game, guess);
        told = told || column_tells(&positions[i], table_column_of(positions->table, guesses[i]));
    }
    finding->idle_rounds = told ? 0 : finding->idle_rounds + 1;
    if (finding->idle_rounds < MOST_IDLE_ROUNDS)
        return HB_OK;
    return FAIL(error,
                "the function never ends the game: with %d left it goes on guessing %s, which "
                "tells nothing",
                positions->count, game_code_name(game, game->guesses[*guesses]).text);
}

static hb_status play_caller(Finding *finding, const Position *start, hb_error *error) {
    const hb_policy_options *options = finding->options;
    const char *name = options->strategy ? options->strategy : "the function";
    PolicyResult *result = &finding->policy->result;
    finding->deadline = options->time_limit > 0 ? clock_now() + options->time_limit : 0;
    const hb_status status = policy_build(start, request_forced(&finding->request), name,
                                          (Chooser){ask_caller, finding}, &result->policy, error);
    return status ? status : policy_check_depth(result->policy, options->max_depth, error);
}

static hb_status list_positions(hb_policy *policy, const Position *start, hb_error *error) {
    const PolicyTree *tree = &policy->tree;
    if (policy_tree(policy->result.policy, &policy->tree, error) ||
        policy_tree_locate(&policy->tree, start, error))
        return HB_ERROR;
    policy->positions = result_add(policy, tree->count, sizeof *policy->positions);
    if (policy->row.asked.known)
        policy->first = result_code(policy, policy->game->game, policy->row.asked.first);
    policy->ends = result_add(policy, tree->nodes->secrets, sizeof(hb_position *));
    for (int i = 0; policy->positions && policy->ends && i < tree->count; i++) {
        policy->positions[i] = position_for_caller(policy, policy->game, tree->positions[i]);
        policy->positions[i].node = &tree->nodes[i];
        policy->positions[i].guess = result_code(policy, policy->game->game, tree->nodes[i].guess);
        if (tree->nodes[i].guess == NO_CODE)
            policy->ends[*tree->nodes[i].plays - policy->result.policy->plays] =
                &policy->positions[i];
    }
    return HB_OK;
}

/* HB_OK if there is a policy, and then `outcome` tells whether the search was cut short. */
static hb_status find(hb_policy *policy, const hb_policy_options *options, hb_status *outcome,
                      hb_error *error) {
    const hb_game *game = policy->game;
    if (options->from && options->from->game != game)
        return FAIL(error, "the position is of another game");
    const Position whole = position_at_start(game->table);
    const Position *start =
        result_adopt(policy, position_follow(options->from ? options->from->at : &whole, NULL, 0));
    Finding finding = {policy, .options = options};
    hb_status status = start ? read_request(&finding, start, error) : OUT_OF_MEMORY(error);
    if (!status)
        status = options->choose ? play_caller(&finding, start, error)
                                 : session_ask(game, options, ask_policy, &finding, error);
    if (policy->result.policy &&
        request_summarise(game->game, &finding.request, &policy->result, &policy->row, error))
        status = HB_ERROR;
    free((void *)finding.request.after.items);
    forced_clear(&finding.forced);
    *outcome = status;
    if (status == HB_OK || (status == HB_TIMEOUT && policy->result.policy))
        return list_positions(policy, start, error);
    return status;
}

static void clear_policy(void *result) {
    hb_policy *policy = result;
    policy_tree_clear(&policy->tree);
    summary_clear(&policy->row);
    policy_free(policy->result.policy);
}

hb_policy *policy_begin(const hb_game *game) {
    hb_policy *policy = result_create(sizeof *policy, game, clear_policy);
    if (policy)
        *policy = (hb_policy){game, .result.lower_bound = NO_BOUND};
    return policy;
}

hb_policy *policy_hand_over(hb_policy *policy, hb_status *status, hb_error *error) {
    Position *start = policy && !*status ? result_add(policy, 1, sizeof *start) : NULL;
    if (start) {
        *start = position_at_start(policy->game->table);
        *status = list_positions(policy, start, error);
    }
    return result_hand_over(policy, status, error);
}

hb_status hb_policy_find(const hb_game *game, const hb_policy_options *options, hb_policy **policy,
                         hb_error *error) {
    hb_policy *made = policy_begin(game);
    hb_status outcome = HB_OK;
    hb_status status = made ? find(made, options, &outcome, error) : HB_OK;
    *policy = result_hand_over(made, &status, error);
    return status ? status : outcome;
}

void hb_policy_free(hb_policy *policy) {
    hb_free(policy);
}

hb_figures hb_policy_figures(const hb_policy *policy) {
    const Game *game = policy->game->game;
    const TreeNode *root = policy->tree.nodes;
    const Asked *asked = &policy->row.asked;
    return (hb_figures){.replies = replies_name(game->rules.replies),
                        .first = policy->first,
                        .then = asked->then,
                        .after = asked->after,
                        .max_depth = asked->max_depth,
                        .width = asked->width,
                        .within = policy->result.within,
                        .strategy = policy->result.policy->strategy,
                        .secrets = root->secrets,
                        .worst = root->rest.worst,
                        .total = root->rest.total,
                        .proven = policy->result.proven,
                        .weight = policy->positions->at->weight,
                        .lower_bound = policy->result.lower_bound,
                        .length = game->rules.length,
                        .symbols = game->symbols,
                        .found = policy->positions->at->weight -
                                 policy_late_weight(policy->result.policy, policy->result.within)};
}

const hb_position *hb_policy_start(const hb_policy *policy) {
    return policy->positions;
}

const hb_position *hb_policy_end(const hb_policy *policy, int secret) {
    return secret >= 0 && secret < policy->tree.nodes->secrets ? policy->ends[secret] : NULL;
}

const char *hb_position_guess(const hb_position *position) {
    return position->guess;
}

static const hb_position *position_after(const hb_position *position, Reply reply) {
    const TreeNode *node = position->node;
    const TreeNode *next = node ? node_after(node, (Step){node->guess, reply}) : NULL;
    return next ? position + (next - node) : NULL;
}

const hb_position *hb_position_after(const hb_position *position, int hits, int blows) {
    const Rules rules = position->game->game->rules;
    if (hits < 0 || blows < 0 || hits > rules.length - blows)
        return NULL;
    if (rules.replies == REPLIES_COUNTS)
        return position_after(position, reply_make(hits, blows));
    return rules.replies == REPLIES_HITS && !blows ? position_after(position, (Reply)hits) : NULL;
}

const hb_position *hb_position_after_reply(const hb_position *position, const char *reply) {
    Reply parsed = 0;
    hb_error ignored;
    return reply_parse(reply, position->game->game->rules, &parsed, &ignored)
               ? NULL
               : position_after(position, parsed);
}

typedef struct {
    const hb_policy *policy;
    Steps after;
    Review review;
} Reviewing;

static hb_status ask_review(Analyser *analyser, void *context, hb_error *error) {
    Reviewing *reviewing = context;
    return analyser_review(analyser, reviewing->after, reviewing->policy->result.policy,
                           &reviewing->review, error);
}

hb_status hb_policy_review(const hb_policy *policy, const hb_policy_options *options,
                           hb_review **review, hb_error *error) {
    Reviewing reviewing = {.policy = policy};
    const Review *found = &reviewing.review;
    hb_status status = position_history(policy->positions->at, &reviewing.after, error);
    status = status ? status : session_ask(policy->game, options, ask_review, &reviewing, error);
    hb_review *list = status ? NULL : result_create(sizeof *list, policy, NULL);
    hb_loss *rows = list ? result_add(list, found->count, sizeof *rows) : NULL;
    for (int i = 0; rows && i < found->count; i++)
        rows[i] = (hb_loss){&policy->positions[found->rows[i].node],
                            result_code(list, policy->game->game, found->rows[i].best_guess),
                            found->rows[i].loss};
    if (rows)
        *list = (hb_review){found->count, rows, found->total, found->least_total};
    review_clear(&reviewing.review);
    free((void *)reviewing.after.items);
    *review = result_hand_over(list, &status, error);
    return status;
}
