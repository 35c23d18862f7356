#include "engine/advice/plan.h"

#include <stdlib.h>

#include "engine/game/history.h"
#include "engine/system/minmax.h"

static int shared_replies(const Play *one, const Play *other) {
    int depth = 0;
    while (depth < min_int(one->depth, other->depth) &&
           one->steps[depth].reply == other->steps[depth].reply)
        depth++;
    return depth;
}

/* Two plays of one policy always part at some reply. */
static int by_replies(const void *left, const void *right) {
    const Play *one = *(const Play *const *)left;
    const Play *other = *(const Play *const *)right;
    const int depth = shared_replies(one, other);
    return one == other ? 0 : one->steps[depth].reply - other->steps[depth].reply;
}

/* Sorted by their replies, the plays through any position are neighbours. So a play is the first
 * through each position that it shares with the next play but not with the one before. */
hb_status policy_moves(const Policy *policy, CodeList *moves, hb_error *error) {
    size_t most = 1;
    for (int i = 0; i < policy->count; i++)
        most += policy->plays[i].depth;
    const Play **plays = calloc(policy->count, sizeof(const Play *));
    *moves = (CodeList){.length = policy->rules.length};
    if (!plays || !(moves->codes = malloc(most * sizeof(Code)))) {
        free(plays);
        return OUT_OF_MEMORY(error);
    }
    for (int i = 0; i < policy->count; i++)
        plays[i] = &policy->plays[i];
    qsort(plays, policy->count, sizeof(const Play *), by_replies);
    for (int i = 0, depth = 0; i + 1 < policy->count; i++) {
        const int shared = shared_replies(plays[i], plays[i + 1]);
        for (; depth <= shared; depth++)
            moves->codes[moves->count++] = plays[i]->steps[depth].guess;
        depth = shared + 1;
    }
    free(plays);
    return HB_OK;
}

typedef struct {
    int secret;
    Reply reply; /* to the last guess */
} Member;

static int by_reply(const void *left, const void *right) {
    return ((const Member *)left)->reply - ((const Member *)right)->reply;
}

typedef struct {
    const Game *game;
    Codes moves;
    PlanNode *nodes;
    int next;
} Replay;

/* NULL if the moves run out. */
static const PlanNode *replay_from(Replay *replay, Member *members, int count) {
    const Game *game = replay->game;
    if (replay->next == replay->moves.count)
        return NULL;
    PlanNode *node = &replay->nodes[replay->next];
    *node = (PlanNode){replay->moves.items[replay->next++], {1, 0}, .reply = members->reply};
    for (Member *member = members; member < members + count; member++) {
        member->reply = score(node->guess, game->secrets[member->secret], game->rules);
        node->rest.total += game_weight(game, member->secret);
    }
    qsort(members, count, sizeof *members, by_reply);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && members[end].reply == members[first].reply)
            end++;
        Figures part = {0};
        if (end - first > 1) {
            const PlanNode *child = replay_from(replay, members + first, end - first);
            if (!child)
                return NULL;
            part = child->rest;
        } else if (game->goal == GOAL_HIT && members[first].reply != reply_win(game->rules)) {
            part = (Figures){1, game_weight(game, members[first].secret)};
        }
        node->rest.worst = max_int(node->rest.worst, 1 + part.worst);
        node->rest.total += part.total;
    }
    node->size = (int)(replay->nodes + replay->next - node);
    return node;
}

hb_status plan_replay(const Game *game, Steps after, Codes moves, PlanNode **nodes,
                      hb_error *error) {
    Member *members = malloc(game->secret_count * sizeof *members);
    Replay replay = {game, moves, malloc((moves.count + 1) * sizeof(PlanNode)), 0};
    hb_status status = members && replay.nodes ? HB_OK : OUT_OF_MEMORY(error);
    int count = 0;
    for (int i = 0; !status && i < game->secret_count; i++)
        if (history_fits(after.items, after.count, game->secrets[i], game->rules))
            members[count++] = (Member){.secret = i};
    if (!status &&
        (count < 2 || !replay_from(&replay, members, count) || replay.next < moves.count))
        status = FAIL(error, "the moves of a plan do not fit its position");
    free(members);
    if (status)
        free(replay.nodes);
    *nodes = status ? NULL : replay.nodes;
    return status;
}

Plan plan_after(const Plan *plan, Step step, int left) {
    const PlanNode *node = plan->node;
    if (!node || node->guess != step.guess)
        return (Plan){0};
    /* A plan that breaks the cap hands down no proof: a good reply may bring the cap back within
     * reach of some other plan. */
    const Proof proof = plan->proof == BEST_OF_ALL && plan->keeps_cap ? BEST_OF_ALL : UNPROVEN;
    for (const PlanNode *child = node + 1; child < node + node->size; child += child->size)
        if (child->reply == step.reply)
            return (Plan){child, child->rest.worst <= left, proof, plan->given, plan->sampled};
    return (Plan){0};
}

static int precedence(const Plan *plan) {
    return !plan->node ? 0 : plan->given ? 4 : plan->proof == BEST_OF_ALL ? 3 : 1 + plan->keeps_cap;
}

bool plan_beats(Aim aim, const Plan *plan, const Plan *rival) {
    if (!plan->node || precedence(plan) != precedence(rival))
        return precedence(plan) > precedence(rival);
    const int order = figures_compare(aim, plan->node->rest, rival->node->rest);
    return order ? order < 0 : plan->proof > rival->proof;
}
