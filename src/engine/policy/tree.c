#include "engine/policy/tree.h"

#include <stdlib.h>

/* A play, with what `qsort` must know to order it. */
typedef struct {
    const Play *play;
    const Rules *rules;
} RuledPlay;

static int compare_replies(const void *left, const void *right) {
    const Play *a = ((const RuledPlay *)left)->play;
    const Play *b = ((const RuledPlay *)right)->play;
    for (int i = 0; i < a->depth && i < b->depth; i++)
        if (a->steps[i].reply != b->steps[i].reply)
            return reply_compare(a->steps[i].reply, b->steps[i].reply,
                                 *((const RuledPlay *)left)->rules);
    return 0;
}

static void add_subtree(PolicyTree *tree, const Play *const *plays, int secrets, int depth) {
    TreeNode *node = &tree->nodes[tree->count++];
    const bool ends = plays[0]->depth == depth;
    *node =
        (TreeNode){plays, secrets, depth, .guess = ends ? NO_CODE : plays[0]->steps[depth].guess};
    for (int i = 0; i < secrets; i++) {
        node->rest.worst = max_int(node->rest.worst, plays[i]->depth - depth);
        node->rest.total += plays[i]->weight * (plays[i]->depth - depth);
    }
    for (int first = 0, end = 0; !ends && first < secrets; first = end) {
        while (end < secrets && plays[end]->steps[depth].reply == plays[first]->steps[depth].reply)
            end++;
        add_subtree(tree, plays + first, end - first, depth + 1);
    }
    node->size = (int)(tree->nodes + tree->count - node);
}

hb_status policy_tree(const Policy *policy, PolicyTree *tree, hb_error *error) {
    size_t most = 1;
    for (int i = 0; i < policy->count; i++)
        most += policy->plays[i].depth;
    *tree = (PolicyTree){.nodes = malloc(most * sizeof(TreeNode)),
                         .plays = calloc(policy->count, sizeof(const Play *))};
    RuledPlay *sorted = calloc(policy->count, sizeof *sorted);
    if (!tree->nodes || !tree->plays || !sorted) {
        free(sorted);
        return OUT_OF_MEMORY(error);
    }
    for (int i = 0; i < policy->count; i++)
        sorted[i] = (RuledPlay){&policy->plays[i], &policy->rules};
    qsort(sorted, policy->count, sizeof *sorted, compare_replies);
    for (int i = 0; i < policy->count; i++)
        tree->plays[i] = sorted[i].play;
    free(sorted);
    add_subtree(tree, tree->plays, policy->count, 0);
    return HB_OK;
}

hb_status policy_tree_locate(PolicyTree *tree, const Position *start, hb_error *error) {
    tree->positions = calloc(tree->count, sizeof(const Position *));
    tree->splits = calloc(tree->count, sizeof(Split));
    if (!tree->positions || !tree->splits)
        return OUT_OF_MEMORY(error);
    tree->positions[0] = start;
    for (int at = 0; at < tree->count; at++) {
        const TreeNode *node = &tree->nodes[at];
        if (node->guess == NO_CODE)
            continue;
        tree->splits[at] =
            split_create(tree->positions[at], game_find_guess(position_game(start), node->guess));
        const Position *part = tree->splits[at].parts;
        if (!part)
            return OUT_OF_MEMORY(error);
        for (const TreeNode *child = node + 1; child; child = node_next_child(node, child))
            tree->positions[child - tree->nodes] = part++;
    }
    return HB_OK;
}

const TreeNode *node_after(const TreeNode *node, Step step) {
    const TreeNode *child =
        node && node->guess != NO_CODE && node->guess == step.guess ? node + 1 : NULL;
    while (child && node_reply(child) != step.reply)
        child = node_next_child(node, child);
    return child;
}

void policy_tree_clear(PolicyTree *tree) {
    for (int i = 0; tree->splits && i < tree->count; i++)
        free(tree->splits[i].parts);
    free(tree->splits);
    free(tree->positions);
    free(tree->nodes);
    free(tree->plays);
    *tree = (PolicyTree){0};
}
