/* A verified policy, seen as the decision tree that its plays make up. */
#pragma once

#include "engine/policy/policy.h"
#include "engine/position/position.h"

typedef struct {
    const Play *const *plays; /* those that pass here; each begins with the node's history */
    int secrets;              /* how many they are */
    int depth;                /* the queries made so far */
    Code guess;               /* NO_CODE where the only play ends */
    Figures rest;             /* of the queries from here on */
    int size;                 /* of its subtree, in nodes */
} TreeNode;

/* The nodes are in preorder, and the children of each in the order of `reply_compare`. */
typedef struct {
    TreeNode *nodes;
    int count;
    const Play **plays;
    /* By node, after `policy_tree_locate`. */
    const Position **positions;
    Split *splits;
} PolicyTree;

/* The policy must outlive the tree. Clear it whatever the status. */
hb_status policy_tree(const Policy *policy, PolicyTree *tree, hb_error *error);
void policy_tree_clear(PolicyTree *tree);

/* Finds the position of each node. That of the root, which is given, must outlive the tree. */
hb_status policy_tree_locate(PolicyTree *tree, const Position *start, hb_error *error);

/* The reply that leads to a node other than the root. */
static inline Reply node_reply(const TreeNode *node) {
    return node->plays[0]->steps[node->depth - 1].reply;
}

/* A node with a guess has its first child at `node + 1`. NULL after the last. */
static inline const TreeNode *node_next_child(const TreeNode *node, const TreeNode *child) {
    return child + child->size < node + node->size ? child + child->size : NULL;
}

/* NULL if the policy plays another guess there, or no secret gives that reply. Takes NULL. */
const TreeNode *node_after(const TreeNode *node, Step step);
