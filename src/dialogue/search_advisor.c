#include "dialogue/search_advisor.h"

#include <stdlib.h>

#include "engine/system/array.h"
#include "files/run/run.h"

/* How long the player waits for a proposal: less where there is a plan to fall back on. */
static const double SECONDS_WITHOUT_PLAN = 1.2;
static const double SECONDS_WITH_PLAN = 0.6;
static const double QUICK_GUESS_SECONDS = 0.05;
/* At one position, so that a dialogue that is left open does not keep the machine busy. */
static const double THINKING_SECONDS = 60;

/* What is known at one position of the game. The guess that was proposed is kept, because a bare
 * reply answers it, after `undo` too, whatever has been found since. */
typedef struct {
    Step arrival;  /* from the turn before */
    Code proposed; /* NO_CODE until it is asked for */
    Plan plan;     /* which opens with that guess, if there is one */
    Plan better;   /* found later */
    bool settled;  /* a search would add nothing */
    double seconds_thought;
} Turn;

struct SearchAdvisor {
    Advisor interface;
    Brief brief;
    Run *run;
    /* One for each position of the history last asked about, from the opening on. */
    Turn *turns;
    int turn_count;

    /* While it thinks, only this thread touches the turns and the run. */
    Thread *thread;
    atomic_int interrupted;
    Steps thinking_after;
    const Screen *screen;
    hb_status thinking_status;
    hb_error thinking_error;

    SearchAdvisor *outside;
    Game outside_game; /* shares the brief's guesses */
};

static Turn *last_turn(const SearchAdvisor *advisor) {
    return &advisor->turns[advisor->turn_count - 1];
}

static const Plan *best_plan(const Turn *turn) {
    return turn->better.node ? &turn->better : &turn->plan;
}

static int queries_left(const SearchAdvisor *advisor, int made) {
    return advisor->brief.max_depth ? advisor->brief.max_depth - made : NO_CAP;
}

static void keep_turns(SearchAdvisor *advisor, int count) {
    for (; advisor->turn_count > count; advisor->turn_count--) {
        plan_clear(&last_turn(advisor)->plan);
        plan_clear(&last_turn(advisor)->better);
    }
}

/* A policy of the book has had far more time than any search here. */
static hb_status first_turn(const Brief *brief, Turn *turn, hb_error *error) {
    *turn = (Turn){.proposed = NO_CODE, .settled = brief->policy};
    if (!brief->policy)
        return HB_OK;
    turn->plan = (Plan){.keeps_cap = true,
                        .least = brief->source == PROVEN_BEST,
                        .given = brief->source == GIVEN_POLICY};
    const hb_status status = policy_tree(brief->policy, &turn->plan.tree, error);
    turn->plan.node = turn->plan.tree.nodes;
    return status;
}

static Turn turn_after(const Turn *before, Step step, int left) {
    const Plan *followed =
        step.guess == plan_guess(&before->better) ? &before->better : &before->plan;
    const Plan plan = plan_after(followed, step, left);
    return (Turn){step, NO_CODE, plan, .settled = plan.least || plan.given};
}

/* Makes the turns those of this history, keeping all that it shares with the last one. */
static hb_status retrace(SearchAdvisor *advisor, Steps after, hb_error *error) {
    int shared = 1;
    while (shared < advisor->turn_count && shared <= after.count &&
           step_equal(advisor->turns[shared].arrival, after.items[shared - 1]))
        shared++;
    keep_turns(advisor, shared);
    for (int next = advisor->turn_count; next <= after.count; next++) {
        Turn *turns = array_grow(advisor->turns, next, sizeof *turns);
        if (!turns)
            return OUT_OF_MEMORY(error);
        advisor->turns = turns;
        advisor->turn_count++;
        if (next)
            turns[next] =
                turn_after(&turns[next - 1], after.items[next - 1], queries_left(advisor, next));
        else if (first_turn(&advisor->brief, turns, error))
            return HB_ERROR;
    }
    return HB_OK;
}

/* Searches at the last turn. A plan is kept only if it is no worse, so that promises stay true. */
static hb_status search(SearchAdvisor *advisor, PolicyRequest request, double seconds,
                        hb_error *error) {
    Turn *turn = last_turn(advisor);
    if (turn->settled)
        return HB_OK;
    const Stop stop = {clock_now() + seconds, &advisor->interrupted};
    const int left = queries_left(advisor, request.after.count);
    Plan found;
    if (plan_find(run_analyser(advisor->run), request, left, stop, &found, error))
        return HB_ERROR;
    turn->settled = found.least;
    if (found.least || (found.node && beats_plan(strategy_aim(request.strategy), found.node->rest,
                                                 found.keeps_cap, best_plan(turn)))) {
        plan_clear(&turn->better);
        turn->better = found;
    } else {
        plan_clear(&found);
    }
    return HB_OK;
}

static PolicyRequest request_for(const SearchAdvisor *advisor, Steps after) {
    return (PolicyRequest){advisor->brief.strategy, NO_CODE, .after = after};
}

static void take_better_plan(Turn *turn) {
    if (!turn->better.node)
        return;
    plan_clear(&turn->plan);
    turn->plan = turn->better;
    turn->better = (Plan){0};
    turn->proposed = plan_guess(&turn->plan);
}

/* With one query left, only a guess at the secret can win. */
static bool is_last_chance(const SearchAdvisor *advisor, const Situation *situation) {
    return advisor->brief.game->goal == GOAL_HIT &&
           queries_left(advisor, situation->step_count) == 1;
}

static hb_status choose_guess(SearchAdvisor *advisor, Steps after, hb_error *error) {
    Turn *turn = last_turn(advisor);
    const double seconds = best_plan(turn)->node ? SECONDS_WITH_PLAN : SECONDS_WITHOUT_PLAN;
    if (turn->seconds_thought < seconds &&
        search(advisor, request_for(advisor, after), seconds, error))
        return HB_ERROR;
    take_better_plan(turn);
    turn->proposed = plan_guess(&turn->plan);
    return turn->plan.node ? HB_OK
                           : analyser_quick_guess(run_analyser(advisor->run), after,
                                                  QUICK_GUESS_SECONDS, &turn->proposed, error);
}

/* A plan that may yet give way to one with a lower total promises only the cap. */
static int most_queries(const SearchAdvisor *advisor, const Plan *plan, int left) {
    if (!plan->keeps_cap)
        return 0;
    if (plan->least || plan->given || strategy_aim(advisor->brief.strategy) == WORST_FIRST)
        return plan->node->rest.worst;
    return left == NO_CAP ? 0 : left;
}

static hb_status advise(void *self, const Situation *situation, Proposal *proposal,
                        hb_error *error) {
    SearchAdvisor *advisor = self;
    const Steps after = {situation->steps, situation->step_count};
    if (retrace(advisor, after, error))
        return HB_ERROR;
    if (is_last_chance(advisor, situation)) {
        *proposal = (Proposal){situation->secrets[0], .may_overrun = true};
        return HB_OK;
    }
    const Turn *turn = last_turn(advisor);
    if (turn->proposed == NO_CODE && choose_guess(advisor, after, error))
        return HB_ERROR;
    const Plan *plan = &turn->plan;
    const int left = queries_left(advisor, after.count);
    const Source searched = plan->least && plan->keeps_cap ? PROVEN_BEST : HEURISTIC;
    *proposal = (Proposal){turn->proposed, most_queries(advisor, plan, left),
                           plan->given ? GIVEN_POLICY : searched,
                           left != NO_CAP && !plan->keeps_cap, plan->sampled || !plan->node};
    return HB_OK;
}

static void reconsider(void *self) {
    SearchAdvisor *advisor = self;
    if (advisor->turn_count)
        take_better_plan(last_turn(advisor));
}

static bool is_done(const Turn *turn) {
    return turn->settled || turn->seconds_thought >= THINKING_SECONDS;
}

static const char LOOKING[] = "I am looking for a better guess: Enter shows the best so far.";
static const char FOUND_BETTER[] = "I have found a better guess: press Enter to see it.";

static const char *news_of(const Turn *turn) {
    const Plan *best = best_plan(turn);
    if (best->node && plan_guess(best) != turn->proposed)
        return FOUND_BETTER;
    if (!is_done(turn))
        return LOOKING;
    return best->least && best->keeps_cap ? "That guess is now proven best."
                                          : "I have found no better guess.";
}

static void report(const SearchAdvisor *advisor, const char *news) {
    if (advisor->screen && !advisor->interrupted)
        restate_status(advisor->screen, news);
}

static void report_improvement(void *self, const Policy *policy) {
    const SearchAdvisor *advisor = self;
    const Turn *turn = last_turn(advisor);
    const Figures figures = policy_figures(policy);
    const bool keeps_cap = figures.worst <= queries_left(advisor, advisor->thinking_after.count);
    if (beats_plan(strategy_aim(advisor->brief.strategy), figures, keeps_cap, best_plan(turn)))
        report(advisor, policy->plays[0].steps[0].guess == turn->proposed ? LOOKING : FOUND_BETTER);
}

static void keep_thinking(void *self) {
    SearchAdvisor *advisor = self;
    Turn *turn = last_turn(advisor);
    PolicyRequest request = request_for(advisor, advisor->thinking_after);
    request.improved = report_improvement;
    request.context = advisor;
    const double start = clock_now();
    advisor->thinking_status = search(advisor, request, THINKING_SECONDS - turn->seconds_thought,
                                      &advisor->thinking_error);
    turn->seconds_thought += clock_now() - start;
    /* A search that lacks memory gives up early, and would do so again. */
    turn->settled |= !advisor->interrupted && turn->seconds_thought < THINKING_SECONDS;
    report(advisor, news_of(turn));
}

static hb_status think(void *self, const Situation *situation, const Screen *screen,
                       hb_error *error) {
    SearchAdvisor *advisor = self;
    advisor->thinking_after = (Steps){situation->steps, situation->step_count};
    if (retrace(advisor, advisor->thinking_after, error))
        return HB_ERROR;
    const Turn *turn = last_turn(advisor);
    if (is_last_chance(advisor, situation) || (is_done(turn) && !turn->better.node))
        return HB_OK;
    if (screen && say_status(screen, news_of(turn), error))
        return HB_ERROR;
    advisor->screen = screen;
    return is_done(turn) ? HB_OK : thread_start(&advisor->thread, keep_thinking, advisor, error);
}

static hb_status pause_thinking(void *self, hb_error *error) {
    SearchAdvisor *advisor = self;
    if (!advisor->thread)
        return HB_OK;
    advisor->interrupted = true;
    thread_join(advisor->thread);
    advisor->thread = NULL;
    advisor->interrupted = false;
    if (advisor->thinking_status)
        *error = advisor->thinking_error;
    return advisor->thinking_status;
}

static hb_status open_outside(SearchAdvisor *advisor, hb_error *error) {
    const Game *game = advisor->brief.game;
    Game *other = &advisor->outside_game;
    *other = *game;
    other->weights = NULL;
    other->secret_count = 0;
    if (!(other->secrets = malloc(game->guess_count * sizeof(Code))))
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->guess_count; i++)
        if (game_find_secret(game, game->guesses[i]) < 0)
            other->secrets[other->secret_count++] = game->guesses[i];
    const Brief brief = {other, advisor->brief.strategy, .max_depth = advisor->brief.max_depth};
    return search_advisor_create(&brief, &advisor->outside, error);
}

static hb_status look_outside(void *self, const Advisor **outside, hb_error *error) {
    SearchAdvisor *advisor = self;
    if (!advisor->outside && open_outside(advisor, error))
        return HB_ERROR;
    *outside = &advisor->outside->interface;
    return HB_OK;
}

hb_status search_advisor_create(const Brief *brief, SearchAdvisor **advisor, hb_error *error) {
    SearchAdvisor *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (SearchAdvisor){
        {brief->game, made, advise, think, pause_thinking, reconsider, look_outside},
        .brief = *brief};
    if (run_open(brief->game, &(AnalyserOptions){.sampling = true}, NULL, &made->run, error)) {
        free(made);
        return HB_ERROR;
    }
    *advisor = made;
    return HB_OK;
}

void search_advisor_free(SearchAdvisor *advisor) {
    if (!advisor)
        return;
    hb_error ignored; /* a run without a checkpoint cannot fail to close */
    pause_thinking(advisor, &ignored);
    search_advisor_free(advisor->outside);
    free(advisor->outside_game.secrets);
    keep_turns(advisor, 0);
    free(advisor->turns);
    run_close(advisor->run, &ignored);
    free(advisor);
}

const Advisor *search_advisor_interface(const SearchAdvisor *advisor) {
    return &advisor->interface;
}

hb_status search_advisor_best(SearchAdvisor *advisor, Steps after, double seconds, Plan *plan,
                              hb_error *error) {
    if (retrace(advisor, after, error) ||
        search(advisor, request_for(advisor, after), seconds, error))
        return HB_ERROR;
    *plan = *best_plan(last_turn(advisor));
    return HB_OK;
}

hb_status search_advisor_try(SearchAdvisor *advisor, Steps after, Code first, double seconds,
                             Plan *plan, hb_error *error) {
    PolicyRequest request = request_for(advisor, after);
    request.first = first;
    return plan_find(run_analyser(advisor->run), request, queries_left(advisor, after.count),
                     (Stop){.deadline = clock_now() + seconds}, plan, error);
}
