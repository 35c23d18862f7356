#include "files/tables/moves.h"

#include <stdlib.h>

#include "engine/policy/tree.h"

Move *moves_create(const Policy *policy) {
    PolicyTree tree;
    hb_error ignored;
    Move *moves =
        policy_tree(policy, &tree, &ignored) ? NULL : calloc(tree.count + 1, sizeof(Move));
    for (int i = 0; moves && i < tree.count; i++) {
        const TreeNode *node = &tree.nodes[i];
        moves[i] = (Move){node->depth + 1, node->depth ? node_reply(node) : 0,
                          node->guess == NO_CODE ? node->plays[0]->secret : node->guess};
    }
    policy_tree_clear(&tree);
    return moves;
}
