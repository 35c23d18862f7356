#include "library/interface/interface.h"

static hb_status list_positions(hb_policy *policy, Steps after, hb_error *error) {
    const Policy *plays = policy->rows.findings.policies[0];
    const PolicyTree *tree = &policy->tree;
    const Position whole = position_at_start(policy->game->table);
    const Position *start = result_adopt(policy, position_follow(&whole, after.items, after.count));
    if (!start)
        return OUT_OF_MEMORY(error);
    if (policy_tree(plays, &policy->tree, error) || policy_tree_locate(&policy->tree, start, error))
        return HB_ERROR;
    policy->positions = result_add(policy, tree->count, sizeof *policy->positions);
    policy->ends = result_add(policy, tree->nodes->secrets, sizeof(hb_position *));
    for (int i = 0; policy->positions && policy->ends && i < tree->count; i++) {
        policy->positions[i] = position_for_caller(policy, policy->game, tree->positions[i]);
        policy->positions[i].node = &tree->nodes[i];
        policy->positions[i].guess = result_code(policy, policy->game->game, tree->nodes[i].guess);
        if (tree->nodes[i].guess == NO_CODE)
            policy->ends[*tree->nodes[i].plays - plays->plays] = &policy->positions[i];
    }
    return HB_OK;
}

static hb_figures figures_of(hb_policy *policy, const Summary *row) {
    const Game *game = policy->game->game;
    return (hb_figures){.strategy = row->strategy,
                        .secrets = row->secrets,
                        .worst = row->worst,
                        .total = row->total,
                        .proven = row->proven,
                        .weight = row->weight,
                        .lower_bound = row->lower_bound,
                        .length = row->length,
                        .symbols = row->symbols,
                        .found = row->found,
                        .replies = replies_name(game->rules.replies),
                        .first = result_code(policy, game, row->asked.first),
                        .then = row->asked.then,
                        .after = row->asked.after,
                        .max_depth = row->asked.max_depth,
                        .width = row->asked.width,
                        .within = row->within};
}

static void clear_policy(void *result) {
    policy_tree_clear(&((hb_policy *)result)->tree);
}

hb_policy *policy_of_call(const Call *call, int strategy, hb_status *status, hb_error *error) {
    hb_policy *policy = result_create(sizeof *policy, call, clear_policy);
    if (policy) {
        const Findings *all = &call->rows.findings;
        policy->game = call->game;
        policy->rows = (Rows){FOR_POLICY, call->game->game,
                              .findings = {.rows = {all->rows[strategy]},
                                           .policies = {all->policies[strategy]},
                                           .count = 1}};
        policy->figures = figures_of(policy, &all->rows[strategy]);
        result_attachments(policy)->rows = &policy->rows;
        result_attachments(policy)->notes = result_attachments(call)->notes;
        *status = list_positions(policy, call->request.after, error);
    }
    return result_hand_over(policy, status, error);
}

hb_status hb_policy_find(const hb_game *game, const hb_policy_options *options, hb_policy **policy,
                         hb_error *error) {
    Call *call = NULL;
    const hb_status outcome =
        call_make(FOR_POLICY, game, options->from, NULL, options, &call, error);
    hb_status status = HB_OK;
    *policy = call ? policy_of_call(call, 0, &status, error) : NULL;
    result_free(call);
    return status ? status : outcome;
}

void hb_policy_free(hb_policy *policy) {
    result_free(policy);
}

hb_figures hb_policy_figures(const hb_policy *policy) {
    return policy->figures;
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

hb_status hb_policy_review(const hb_policy *policy, const hb_policy_options *options,
                           hb_review **review, hb_error *error) {
    Call *call = NULL;
    hb_status status =
        call_make(FOR_REVIEW, policy->game, policy->positions, policy, options, &call, error);
    hb_review *list = call ? result_create(sizeof *list, call, NULL) : NULL;
    hb_loss *rows = list ? result_add(list, call->rows.losses_shown, sizeof *rows) : NULL;
    if (rows) {
        const Review *found = &call->rows.review;
        *list = (hb_review){call->rows.losses_shown, rows, found->total, found->least_total};
        for (int i = 0; i < list->count; i++)
            rows[i] = (hb_loss){&policy->positions[found->rows[i].node],
                                result_code(list, policy->game->game, found->rows[i].best_guess),
                                found->rows[i].loss};
        result_attachments(list)->rows = &call->rows;
    }
    result_free(call);
    *review = result_hand_over(list, &status, error);
    return status;
}
