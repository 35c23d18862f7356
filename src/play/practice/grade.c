#include "play/practice/grade.h"

#include <stdlib.h>

/* A way to play a position. */
typedef struct {
    Code guess; /* NO_CODE if none was found */
    Total total;
    bool least;
} Plan;

static Plan plan_of(const Policy *policy, bool least) {
    return policy ? (Plan){policy->plays[0].steps[0].guess, policy_total(policy), least}
                  : (Plan){.guess = NO_CODE};
}

static hb_status find_plan(Analyser *analyser, Steps after, Code first, double deadline, Plan *plan,
                           hb_error *error) {
    const PolicyRequest request = {OPTIMAL_AVERAGE, first, .after = after};
    PolicyResult result;
    analyser_set_stop(analyser, (Stop){.deadline = deadline});
    const hb_status status = analyser_policy(analyser, &request, &result, error);
    *plan = plan_of(result.policy, status == HB_OK);
    policy_free(result.policy);
    return status == HB_OK || status == HB_TIMEOUT ? HB_OK : HB_ERROR;
}

static void compare_plans(Plan best, Plan taken, Grade *grade) {
    if (best.guess == NO_CODE || taken.guess == NO_CODE) {
        grade->certainty = UNKNOWN;
        return;
    }
    if (taken.total > best.total) {
        grade->best = best.guess;
        grade->loss = taken.total - best.total;
    }
    if (best.least)
        grade->certainty = taken.least || !grade->loss ? EXACTLY : AT_MOST;
    else
        grade->certainty = taken.least && grade->loss ? AT_LEAST : ROUGHLY;
}

/* For two secrets or more. Both searches get the same time, unless the first has some to spare. */
static hb_status grade_by_search(const Grader *grader, Steps after, Code guess, Grade *grade,
                                 hb_error *error) {
    const double start = clock_now();
    Plan best = plan_of(after.count ? NULL : grader->optimum, true);
    if (best.guess == NO_CODE &&
        find_plan(grader->analyser, after, NO_CODE, start + grader->seconds / 2, &best, error))
        return HB_ERROR;
    Plan taken = best;
    if (guess != best.guess &&
        find_plan(grader->analyser, after, guess, start + grader->seconds, &taken, error))
        return HB_ERROR;
    compare_plans(best, taken, grade);
    return HB_OK;
}

/* Secrets that all weigh nothing are equally likely, now that it is one of them. That is another
 * game.
 */
static hb_status grade_without_weights(Game *rest, double seconds, Code guess, Grade *grade,
                                       hb_error *error) {
    free(rest->weights);
    rest->weights = NULL;
    Grader grader = {rest, .seconds = seconds};
    hb_status status = analyser_create(rest, &(AnalyserOptions){0}, &grader.analyser, error);
    status = status ? status : grade_guess(&grader, &(Step){.guess = guess}, 0, grade, error);
    analyser_free(grader.analyser);
    return status;
}

hb_status grade_guess(const Grader *grader, const Step *steps, int index, Grade *grade,
                      hb_error *error) {
    const Code guess = steps[index].guess;
    Game *rest = NULL;
    if (game_after(grader->game, steps, index, &rest, error))
        return HB_ERROR;
    *grade = (Grade){rest->secret_count, guess, 0, game_total_weight(rest), EXACTLY};
    hb_status status = HB_OK;
    if (grade->weight == 0) {
        status = grade_without_weights(rest, grader->seconds, guess, grade, error);
    } else if (rest->secret_count > 1) {
        status = grade_by_search(grader, (Steps){steps, index}, guess, grade, error);
    } else if (guess != rest->secrets[0]) {
        grade->best = rest->goal == GOAL_HIT ? rest->secrets[0] : NO_CODE;
        grade->loss = grade->weight;
    }
    game_free(rest);
    return status;
}
