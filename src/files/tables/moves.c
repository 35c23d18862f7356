#include "files/tables/moves.h"

#include <stdlib.h>

#include "engine/policy/tree.h"

/* Later moves share lines, or the indentation would outweigh them. */
enum { LAST_TURN_ON_ITS_OWN_LINE = 3, LINE_WIDTH = 100, MOVE_WIDTH = 8 };

static Move move_of(const TreeNode *node, const Alphabet *alphabet) {
    Code code = node->guess == NO_CODE ? node->plays[0]->secret : node->guess;
    Reply reply = node->depth ? node_reply(node) : 0;
    Move move = 100L * (node->depth + 1) + 10L * reply_hits(reply) + reply_blows(reply);
    for (int place = 0; place < MOVE_LENGTH; place++)
        move = 10 * move + (*symbol_name(alphabet, code_symbol(code, place)) - '0');
    return move;
}

Move *moves_create(const Policy *policy, Goal goal) {
    PolicyTree tree;
    hb_error ignored;
    Move *moves =
        policy_tree(policy, &tree, &ignored) ? NULL : calloc(tree.count + 1, sizeof(Move));
    for (int i = 0, count = 0; moves && i < tree.count; i++)
        if (tree.nodes[i].guess != NO_CODE || goal == GOAL_IDENTIFY)
            moves[count++] = move_of(&tree.nodes[i], &policy->game.alphabet);
    policy_tree_clear(&tree);
    return moves;
}

void moves_write(FILE *out, const Move *moves) {
    int column = 0;
    for (const Move *move = moves; *move; move++) {
        int turn = move_turn(*move);
        if (turn <= LAST_TURN_ON_ITS_OWN_LINE || column + MOVE_WIDTH > LINE_WIDTH) {
            column =
                turn <= LAST_TURN_ON_ITS_OWN_LINE ? 2 * turn : 2 * LAST_TURN_ON_ITS_OWN_LINE + 2;
            fprintf(out, "\n%*s", column, "");
        }
        fprintf(out, "%ld,", *move);
        column += MOVE_WIDTH;
    }
    fputc('\n', out);
}
