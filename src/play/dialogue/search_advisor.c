#include "play/dialogue/search_advisor.h"

#include <stdlib.h>

#include "base/array.h"
#include "play/timed_policy.h"
#include "policy/quick_guess.h"

/* The whole is under a second, to leave room for a busy machine. */
static const double SEARCH_SECONDS = 0.6;
static const double QUICK_GUESS_SECONDS = 0.05;

/* Advice is kept because it depends on the clock: after `undo`, the player must see the guess that
 * they have already played, and not another. */
typedef struct Stage {
    Step arrival; /* from the stage before */
    bool advised;
    Proposal proposal;
    Policy *policy; /* for the game from this stage on, if it was found here */
} Stage;

typedef struct {
    Proposal proposal; /* `most_queries` is 0 where there is no plan */
    Total total;
} Plan;

static bool same_step(Step left, Step right) {
    return left.guess == right.guess && left.reply == right.reply;
}

static void keep_stages(SearchAdvisor *advisor, int count) {
    while (advisor->stage_count > count)
        policy_free(advisor->stages[--advisor->stage_count].policy);
}

void search_advisor_clear(SearchAdvisor *advisor) {
    keep_stages(advisor, 0);
    free(advisor->stages);
}

/* Makes the stages those of this history, keeping all that it shares with the last one. */
static bool retrace(SearchAdvisor *advisor, const Situation *situation) {
    int shared = 1;
    while (shared < advisor->stage_count && shared <= situation->step_count &&
           same_step(advisor->stages[shared].arrival, situation->steps[shared - 1]))
        shared++;
    keep_stages(advisor, shared);
    for (int next = advisor->stage_count; next <= situation->step_count; next++) {
        Stage *stages = array_grow(advisor->stages, next, sizeof *stages);
        if (!stages)
            return false;
        advisor->stages = stages;
        stages[advisor->stage_count++] =
            (Stage){.arrival = next ? situation->steps[next - 1] : (Step){0}};
    }
    return true;
}

static bool goes_on_after(const Play *play, const Step *steps, int count) {
    for (int i = 0; i < count && i < play->depth; i++)
        if (!same_step(play->steps[i], steps[i]))
            return false;
    return play->depth > count;
}

/* What a policy does after `steps`; no plan if they have left it. */
static Plan follow(const Policy *policy, Ground ground, const Step *steps, int count) {
    Plan plan = {.proposal.ground = ground};
    for (const Play *play = policy->plays; play < policy->plays + policy->count; play++) {
        if (!goes_on_after(play, steps, count))
            continue;
        plan.proposal.guess = play->steps[count].guess;
        plan.total += play->weight * (play->depth - count);
        if (play->depth - count > plan.proposal.most_queries)
            plan.proposal.most_queries = play->depth - count;
    }
    return plan;
}

static Plan plan_so_far(const SearchAdvisor *advisor, const Situation *situation) {
    for (int from = situation->step_count - 1; from >= 0; from--) {
        const Stage *stage = &advisor->stages[from];
        if (stage->policy)
            return follow(stage->policy, stage->proposal.ground, situation->steps + from,
                          situation->step_count - from);
    }
    if (advisor->policy)
        return follow(advisor->policy, advisor->ground, situation->steps, situation->step_count);
    return (Plan){.proposal.ground = HEURISTIC};
}

/* So that "at most N more queries", once said, stays true. */
static bool is_no_worse(Aim aim, Plan fresh, Plan earlier) {
    if (!earlier.proposal.most_queries)
        return true;
    return figures_compare(aim, (Figures){fresh.proposal.most_queries, fresh.total},
                           (Figures){earlier.proposal.most_queries, earlier.total}) <= 0;
}

static hb_status improve(const Game *rest, Strategy strategy, Stage *stage, Plan *plan,
                         hb_error *error) {
    const PolicyRequest request = {.strategy = strategy, .first = NO_CODE};
    Policy *policy = NULL;
    hb_status status = timed_policy(rest, &request, clock_now() + SEARCH_SECONDS, &policy, error);
    if (policy) {
        const Plan fresh = follow(policy, status ? HEURISTIC : PROVEN_BEST, NULL, 0);
        if (is_no_worse(strategy_aim(strategy), fresh, *plan)) {
            *plan = fresh;
            stage->policy = policy;
            policy = NULL;
        }
    }
    policy_free(policy);
    if (status == HB_TIMEOUT && !plan->proposal.most_queries) {
        plan->proposal.ground = HEURISTIC;
        const Stop stop = {.deadline = clock_now() + QUICK_GUESS_SECONDS};
        return quick_guess(rest, &stop, &plan->proposal.guess, error);
    }
    return status == HB_TIMEOUT ? HB_OK : status;
}

static hb_status advise_stage(const SearchAdvisor *advisor, const Situation *situation,
                              Stage *stage, hb_error *error) {
    Plan plan = plan_so_far(advisor, situation);
    hb_status status = HB_OK;
    if (plan.proposal.ground == HEURISTIC || !plan.proposal.most_queries) {
        Game *rest = NULL;
        status = game_after(advisor->game, situation->steps, situation->step_count, &rest, error);
        if (!status)
            status = improve(rest, advisor->strategy, stage, &plan, error);
        game_free(rest);
    }
    stage->proposal = plan.proposal;
    stage->advised = !status;
    return status;
}

hb_status search_advise(void *advisor, const Situation *situation, Proposal *proposal,
                        hb_error *error) {
    SearchAdvisor *self = advisor;
    if (!retrace(self, situation))
        return OUT_OF_MEMORY(error);
    Stage *stage = &self->stages[situation->step_count];
    hb_status status = stage->advised ? HB_OK : advise_stage(self, situation, stage, error);
    *proposal = stage->proposal;
    return status;
}
