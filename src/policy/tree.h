/* A verified policy, seen as the decision tree that its plays make up. */
#pragma once

#include "policy/policy.h"

typedef struct {
    const Play *const *plays; /* those that pass here; each begins with the node's history */
    int secrets;              /* how many they are */
    int depth;                /* the queries made so far */
    Code guess;               /* NO_CODE where the only play ends */
    int size;                 /* of its subtree, in nodes */
} TreeNode;

/* The nodes are in preorder, and the children of each in the order of `reply_compare`. */
typedef struct {
    TreeNode *nodes;
    int count;
    const Play **plays;
} PolicyTree;

/* The policy must outlive the tree. Clear it whatever the status. */
hb_status policy_tree(const Policy *policy, PolicyTree *tree, hb_error *error);
void policy_tree_clear(PolicyTree *tree);

/* The reply that leads to a node other than the root. */
static inline Reply node_reply(const TreeNode *node) {
    return node->plays[0]->steps[node->depth - 1].reply;
}

/* A node with a guess has its first child at `node + 1`. NULL after the last. */
static inline const TreeNode *node_next_child(const TreeNode *node, const TreeNode *child) {
    return child + child->size < node + node->size ? child + child->size : NULL;
}
