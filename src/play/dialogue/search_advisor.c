#include "play/dialogue/search_advisor.h"

#include <stdlib.h>

#include "base/array.h"
#include "policy/tree.h"

/* The whole is under a second, so that a busy machine has some to spare. */
static const double SEARCH_SECONDS = 0.6;
static const double QUICK_GUESS_SECONDS = 0.05;

/* Advice is kept because it depends on the clock: after `undo`, the player must see the guess that
 * they have already played, and not another. */
typedef struct Turn {
    Step arrival; /* from the turn before */
    bool advised;
    Proposal proposal;
    const TreeNode
        *plan; /* of the policy that is being followed; NULL once the player has left it */
    /* A policy for the game from this turn on, if one was found here. */
    Policy *policy;
    PolicyTree tree;
} Turn;

static void keep_turns(SearchAdvisor *advisor, int count) {
    while (advisor->turn_count > count) {
        Turn *turn = &advisor->turns[--advisor->turn_count];
        policy_tree_clear(&turn->tree);
        policy_free(turn->policy);
    }
}

void search_advisor_clear(SearchAdvisor *advisor) {
    keep_turns(advisor, 0);
    free(advisor->turns);
}

/* Makes the turns those of this history, keeping all that it shares with the last one. */
static hb_status retrace(SearchAdvisor *advisor, const Situation *situation, hb_error *error) {
    int shared = 1;
    while (shared < advisor->turn_count && shared <= situation->step_count &&
           step_equal(advisor->turns[shared].arrival, situation->steps[shared - 1]))
        shared++;
    keep_turns(advisor, shared);
    for (int next = advisor->turn_count; next <= situation->step_count; next++) {
        Turn *turns = array_grow(advisor->turns, next, sizeof *turns);
        if (!turns)
            return OUT_OF_MEMORY(error);
        advisor->turns = turns;
        Turn *turn = &turns[advisor->turn_count++];
        *turn = (Turn){.proposal.source = next ? turn[-1].proposal.source : advisor->source};
        if (next) {
            turn->arrival = situation->steps[next - 1];
            turn->plan = node_after(turn[-1].plan, turn->arrival);
        } else if (advisor->policy) {
            if (policy_tree(advisor->policy, &turn->tree, error))
                return HB_ERROR;
            turn->plan = turn->tree.nodes;
        }
    }
    return HB_OK;
}

/* A new policy is taken only if it is no worse, so that "at most N more queries" stays true. */
static hb_status improve(const SearchAdvisor *advisor, Steps after, Turn *turn, hb_error *error) {
    const PolicyRequest request = {advisor->strategy, NO_CODE, .after = after};
    PolicyResult result;
    analyser_set_stop(advisor->analyser, (Stop){.deadline = clock_now() + SEARCH_SECONDS});
    const hb_status status = analyser_policy(advisor->analyser, &request, &result, error);
    if (!result.policy ||
        (turn->plan && figures_compare(strategy_aim(advisor->strategy),
                                       policy_figures(result.policy), turn->plan->rest) > 0)) {
        policy_free(result.policy);
        return status == HB_TIMEOUT ? HB_OK : status;
    }
    turn->policy = result.policy;
    turn->proposal.source = status ? HEURISTIC : PROVEN_BEST;
    if (policy_tree(turn->policy, &turn->tree, error))
        return HB_ERROR;
    turn->plan = turn->tree.nodes;
    return HB_OK;
}

static hb_status advise_turn(const SearchAdvisor *advisor, Steps after, Turn *turn,
                             hb_error *error) {
    if ((!turn->plan || turn->proposal.source == HEURISTIC) && improve(advisor, after, turn, error))
        return HB_ERROR;
    turn->advised = true;
    if (turn->plan) {
        turn->proposal =
            (Proposal){turn->plan->guess, turn->plan->rest.worst, turn->proposal.source};
        return HB_OK;
    }
    turn->proposal.source = HEURISTIC;
    return analyser_quick_guess(advisor->analyser, after, QUICK_GUESS_SECONDS,
                                &turn->proposal.guess, error);
}

hb_status search_advise(void *advisor, const Situation *situation, Proposal *proposal,
                        hb_error *error) {
    SearchAdvisor *self = advisor;
    if (retrace(self, situation, error))
        return HB_ERROR;
    Turn *turn = &self->turns[situation->step_count];
    const Steps after = {situation->steps, situation->step_count};
    const hb_status status = turn->advised ? HB_OK : advise_turn(self, after, turn, error);
    *proposal = turn->proposal;
    return status;
}
