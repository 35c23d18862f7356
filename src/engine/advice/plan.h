/* A plan is a way to play on from some position of a live game.
 *
 * It is stored and sent as its moves: the guess of each position that has two secrets or more, in
 * preorder, with the replies in the order of their numbers. The book, a player's own policy and the
 * searches all give moves, and the figures come from replaying them. */
#pragma once

#include "engine/analyser/analyser.h"

/* The nodes are in the order of the moves. */
typedef struct {
    Code guess;
    Figures rest; /* of the queries from here on */
    Reply reply;  /* that leads here */
    int size;     /* of the subtree, in nodes */
} PlanNode;

typedef enum { UNPROVEN, BEST_WITH_ITS_OPENING, BEST_OF_ALL } Proof;

/* All zero is no plan. */
typedef struct {
    const PlanNode *node;
    bool keeps_cap; /* also true where there is no cap */
    /* If the plan breaks the cap, this is a proof for any depth, and none of its rivals keeps the
     * cap either. */
    Proof proof;
    bool given;   /* by the player, so it is followed, good or bad */
    bool sampled; /* it was found among a sample of the guesses */
} Plan;

static inline Code plan_guess(const Plan *plan) {
    return plan->node ? plan->node->guess : NO_CODE;
}

/* The caller frees `moves->codes`. */
hb_status policy_moves(const Policy *policy, CodeList *moves, hb_error *error);

/* Plays the moves against the secrets that fit the steps, which must be two or more. The caller
 * frees the nodes. */
hb_status plan_replay(const Game *game, Steps after, Codes moves, PlanNode **nodes,
                      hb_error *error);

/* The rest of a plan, with `left` queries allowed after the step. No plan if the step leaves it, or
 * leaves fewer than two secrets. */
Plan plan_after(const Plan *plan, Step step, int left);

/* A given plan comes first, then one that is proven best of all, then one that keeps the cap, and
 * then the one with the better figures. */
bool plan_beats(Aim aim, const Plan *plan, const Plan *rival);
