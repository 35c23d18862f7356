#include "engine/advice/advisor.h"

#include <math.h>
#include <stdlib.h>

#include "engine/advice/notebook.h"
#include "engine/advice/referee/secrets_left.h"
#include "engine/game/restriction.h"

/* How long the player waits for a proof: less where an earlier plan leads to the position. */
static const double WAIT_WITHOUT_PLAN = 1.2;
static const double WAIT_WITH_PLAN = 0.6;
/* The limits at one position, so that a game that is left open does not keep the machine busy. */
static const double THINKING_SECONDS = 60;
static const double SECONDS_FOR_HELD_GUESS = 20;

struct Advisor {
    Brief brief;
    Notebook notebook;
};

hb_status advisor_create(const Brief *brief, Advisor **advisor, hb_error *error) {
    if (!(*advisor = malloc(sizeof **advisor)))
        return OUT_OF_MEMORY(error);
    **advisor = (Advisor){*brief, {.brief = &(*advisor)->brief}};
    return HB_OK;
}

void advisor_free(Advisor *advisor) {
    if (advisor)
        notebook_clear(&advisor->notebook);
    free(advisor);
}

const Brief *advisor_brief(const Advisor *advisor) {
    return &advisor->brief;
}

/* A policy of the book has had far more time than any search here, so none is run at the start. */
hb_status advisor_consult(Advisor *advisor, const BookPage *book, hb_error *error) {
    CodeList moves;
    bool proven = false;
    hb_status status = book_look_up(book, &advisor->brief, &moves, &proven, error);
    if (!status && moves.count &&
        (notebook_add_plan(&advisor->notebook, (Steps){0}, (Codes){moves.codes, moves.count},
                           (Plan){.proof = proven ? BEST_OF_ALL : UNPROVEN}, error) ||
         advisor_spend(advisor, &(Errand){.first = NO_CODE}, INFINITY, false, error)))
        status = HB_ERROR;
    free(moves.codes);
    return status;
}

hb_status advisor_follow(Advisor *advisor, Codes moves, bool proven, hb_error *error) {
    const Plan traits = {.proof = proven ? BEST_OF_ALL : UNPROVEN, .given = true};
    return moves.count ? notebook_add_plan(&advisor->notebook, (Steps){0}, moves, traits, error)
                       : HB_OK;
}

hb_status advisor_learn(Advisor *advisor, const Errand *errand, Finding finding, hb_error *error) {
    Effort *effort = notebook_effort_to_change(&advisor->notebook, errand->after, errand->first);
    if (!effort)
        return OUT_OF_MEMORY(error);
    effort->cap_hopeless |= finding.kind == CAP_HOPELESS;
    effort->finished |= finding.kind == PROVEN_PLAN;
    if (finding.kind == QUICK_GUESS)
        effort->quick_guess = finding.moves.items[0];
    if (finding.kind == QUICK_GUESS || finding.kind == CAP_HOPELESS)
        return HB_OK;
    const Proof proof = errand->first == NO_CODE ? BEST_OF_ALL : BEST_WITH_ITS_OPENING;
    const Plan traits = {.proof = finding.kind == PROVEN_PLAN ? proof : UNPROVEN,
                         .sampled = finding.kind == SAMPLED_PLAN};
    return notebook_add_plan(&advisor->notebook, errand->after, finding.moves, traits, error);
}

hb_status advisor_spend(Advisor *advisor, const Errand *errand, double seconds, bool interrupted,
                        hb_error *error) {
    Effort *effort = notebook_effort_to_change(&advisor->notebook, errand->after, errand->first);
    if (!effort)
        return OUT_OF_MEMORY(error);
    effort->seconds += interrupted || effort->finished ? seconds : fmax(seconds, errand->seconds);
    return HB_OK;
}

/* All that is known about a position, and about one guess there. */
typedef struct {
    Plan best, taken;
    Effort on_best, on_taken;
    bool best_is_open, taken_is_open; /* a search could improve the plan, or prove it */
} Knowledge;

static Knowledge recall(const Advisor *advisor, Steps after, Code guess) {
    const Notebook *notebook = &advisor->notebook;
    Knowledge known = {.best = notebook_best_plan(notebook, after, NO_CODE),
                       .on_best = notebook_effort(notebook, after, NO_CODE)};
    known.best_is_open = known.best.proof != BEST_OF_ALL && !known.best.given;
    if (guess == NO_CODE)
        return known;
    known.taken = notebook_best_plan(notebook, after, guess);
    known.on_taken = notebook_effort(notebook, after, guess);
    /* A plan with the same figures as the best is as good, and shares its proof. */
    if (known.taken.node && (!known.best.given || known.best.proof == BEST_OF_ALL) &&
        figures_compare(WORST_FIRST, known.taken.node->rest, known.best.node->rest) == 0) {
        known.taken.proof = known.best.proof == BEST_OF_ALL ? BEST_OF_ALL : known.taken.proof;
        known.best = known.taken;
    }
    known.taken_is_open = known.taken.proof == UNPROVEN;
    return known;
}

/* What remains of an allowance, without the crumbs that rounding leaves. */
static double time_left(double allowed, double spent) {
    return allowed - spent > 1e-6 ? allowed - spent : 0;
}

/* When the aim is the total, an unproven plan may yet give way to a deeper one with a lower total.
 * So it can promise only the cap. */
static int promise_of(const Brief *brief, const Plan *plan, int left) {
    if (!plan->node || !plan->keeps_cap)
        return 0;
    if (plan->proof == BEST_OF_ALL || plan->given || brief_strategy(brief) == OPTIMAL_WORST)
        return plan->node->rest.worst;
    return left == UNLIMITED ? 0 : left;
}

static Proposal propose(const Brief *brief, int made, const Plan *plan, Code guess) {
    const int left = queries_left(brief, made);
    return (Proposal){.guess = guess,
                      .most_queries = promise_of(brief, plan, left),
                      .proven = plan->proof == BEST_OF_ALL && plan->keeps_cap,
                      .given = plan->given,
                      .may_overrun = left != UNLIMITED && left > 0 && !plan->keeps_cap,
                      .sampled = plan->sampled || !plan->node};
}

static Advice advise_last_chance(const Game *game, Steps after, Code held) {
    const Proposal best = {likeliest_secret(game, after.items, after.count), .proven = true,
                           .may_overrun = true};
    return (Advice){best, held == best.guess ? best : (Proposal){held, .may_overrun = true},
                    .ready = true};
}

static bool may_be_played(const Game *game, Steps after, Code guess) {
    return game_find_guess(game, guess) >= 0 && game_allows(game, after.items, after.count, guess);
}

Advice advisor_advise(const Advisor *advisor, Steps after, Code held, double running) {
    const Brief *brief = &advisor->brief;
    if (is_last_chance(brief, after.count))
        return advise_last_chance(brief->game, after, held);
    const Knowledge known = recall(advisor, after, held);
    const Code found = known.best.node ? plan_guess(&known.best) : known.on_best.quick_guess;
    const Code guess =
        found != NO_CODE ? found : likeliest_secret(brief->game, after.items, after.count);
    Advice advice = {propose(brief, after.count, &known.best, guess),
                     propose(brief, after.count, &known.taken, held), .ready = true};
    const double thinking = time_left(THINKING_SECONDS, known.on_best.seconds);
    if (known.best_is_open && thinking > 0) {
        advice.errand = (Errand){after, NO_CODE, thinking, .wants_quick_guess = !known.best.node};
        /* A quick guess is asked for only where the position was reached with no plan. */
        const bool came_with_plan = known.best.node && known.on_best.quick_guess == NO_CODE;
        advice.wait = time_left(came_with_plan ? WAIT_WITH_PLAN : WAIT_WITHOUT_PLAN,
                                known.on_best.seconds + running);
        const bool may_yet_be_safe = advice.best.may_overrun && !known.on_best.cap_hopeless;
        advice.ready = found != NO_CODE && advice.wait == 0 && !may_yet_be_safe;
    } else if (known.taken_is_open && held != guess && may_be_played(brief->game, after, held)) {
        const double seconds = time_left(SECONDS_FOR_HELD_GUESS, known.on_taken.seconds);
        advice.errand = (Errand){after, held, .seconds = seconds};
    }
    return advice;
}

/* The search for the best guess has half the time, and the search after the player's guess has the
 * rest. Whatever that leaves goes back to the first. */
static Errand errand_for_grade(const Knowledge *known, Steps after, Code guess, double seconds) {
    const double on_best = known->on_best.seconds;
    const double on_taken = known->on_taken.seconds;
    const double for_taken = time_left(seconds - fmin(on_best, seconds / 2), on_taken);
    if (known->best_is_open && time_left(seconds / 2, on_best) > 0)
        return (Errand){after, NO_CODE, .seconds = seconds / 2 - on_best};
    if (known->taken_is_open && for_taken > 0)
        return (Errand){after, guess, .seconds = for_taken};
    return (Errand){after, NO_CODE,
                    .seconds = known->best_is_open ? time_left(seconds, on_best + on_taken) : 0};
}

hb_status advisor_grade(const Advisor *advisor, Steps after, Code guess, double seconds,
                        Grade *grade, Errand *errand, hb_error *error) {
    Game *rest = NULL;
    *errand = (Errand){0};
    if (game_after(advisor->brief.game, after.items, after.count, &rest, error))
        return HB_ERROR;
    if (!grade_at_sight(rest, guess, is_last_chance(&advisor->brief, after.count), grade)) {
        const Knowledge known = recall(advisor, after, guess);
        grade_by_plans(&known.best, &known.taken, grade);
        *errand = errand_for_grade(&known, after, guess, seconds);
    }
    game_free(rest);
    return HB_OK;
}
