#include "policy/tree.h"

#include <stdlib.h>

static int compare_replies(const void *left, const void *right, void *rules) {
    const Play *a = *(const Play *const *)left;
    const Play *b = *(const Play *const *)right;
    for (int i = 0; i < a->depth && i < b->depth; i++)
        if (a->steps[i].reply != b->steps[i].reply)
            return reply_compare(a->steps[i].reply, b->steps[i].reply, *(const Rules *)rules);
    return 0;
}

static void add_subtree(PolicyTree *tree, const Play *const *plays, int secrets, int depth) {
    TreeNode *node = &tree->nodes[tree->count++];
    const bool ends = plays[0]->depth == depth;
    *node = (TreeNode){plays, secrets, depth, ends ? NO_CODE : plays[0]->steps[depth].guess, 0};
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
                         .plays = malloc(policy->count * sizeof(const Play *))};
    if (!tree->nodes || !tree->plays)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < policy->count; i++)
        tree->plays[i] = &policy->plays[i];
    Rules rules = policy->rules;
    qsort_r(tree->plays, policy->count, sizeof(const Play *), compare_replies, &rules);
    add_subtree(tree, tree->plays, policy->count, 0);
    return HB_OK;
}

void policy_tree_clear(PolicyTree *tree) {
    free(tree->nodes);
    free(tree->plays);
    *tree = (PolicyTree){0};
}
