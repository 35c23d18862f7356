#include "play/practice/grade.h"

#include <stdlib.h>

#include "base/minmax.h"

static void compare_plans(const Plan *best, const Plan *taken, Grade *grade) {
    if (!best->node || !taken->node) {
        grade->certainty = UNKNOWN;
        return;
    }
    grade->risky = best->keeps_cap && !taken->keeps_cap && taken->least;
    grade->loss = max_total(taken->node->rest.total - best->node->rest.total, 0);
    if (grade->loss || grade->risky)
        grade->best = plan_guess(best);
    /* Unless it is proven risky, a plan past the cap bounds nothing within it. */
    if (best->keeps_cap != taken->keeps_cap && !grade->risky)
        grade->certainty = ROUGHLY;
    else if (best->least)
        grade->certainty = taken->least || !grade->loss ? EXACTLY : AT_MOST;
    else
        grade->certainty = taken->least && grade->loss ? AT_LEAST : ROUGHLY;
}

/* For two secrets or more. Each search has half the time, and what the other leaves. */
static hb_status grade_by_search(const Grader *grader, Steps after, Code guess, Grade *grade,
                                 hb_error *error) {
    SearchAdvisor *advisor = grader->advisor;
    const double end = clock_now() + grader->seconds;
    Plan best;
    Plan taken = {0};
    hb_status status = search_advisor_best(advisor, after, grader->seconds / 2, &best, error);
    if (!status && (guess != plan_guess(&best) || !best.least))
        status = search_advisor_try(advisor, after, guess, end - clock_now(), &taken, error);
    if (!status && clock_now() < end)
        status = search_advisor_best(advisor, after, end - clock_now(), &best, error);
    if (!status)
        compare_plans(&best, guess == plan_guess(&best) ? &best : &taken, grade);
    plan_clear(&taken);
    return status;
}

/* Secrets that all weigh nothing are equally likely, now that it is one of them. That is another
 * game. */
static hb_status grade_without_weights(Grader grader, Game *rest, Code guess, int made,
                                       Grade *grade, hb_error *error) {
    free(rest->weights);
    rest->weights = NULL;
    grader.game = rest;
    grader.max_depth = max_int(grader.max_depth - made, 0);
    const Brief brief = {rest, OPTIMAL_AVERAGE, .max_depth = grader.max_depth};
    if (search_advisor_create(&brief, &grader.advisor, error))
        return HB_ERROR;
    const hb_status status = grade_guess(&grader, &(Step){.guess = guess}, 0, grade, error);
    search_advisor_free(grader.advisor);
    return status;
}

hb_status grade_guess(const Grader *grader, const Step *steps, int index, Grade *grade,
                      hb_error *error) {
    const Code guess = steps[index].guess;
    Game *rest = NULL;
    if (game_after(grader->game, steps, index, &rest, error))
        return HB_ERROR;
    *grade = (Grade){rest->secret_count, guess, 0, game_total_weight(rest), .certainty = EXACTLY};
    const bool last_chance = rest->goal == GOAL_HIT && index + 1 == grader->max_depth;
    hb_status status = HB_OK;
    if (grade->weight == 0) {
        status = grade_without_weights(*grader, rest, guess, index, grade, error);
    } else if (rest->secret_count > 1 && !last_chance) {
        status = grade_by_search(grader, (Steps){steps, index}, guess, grade, error);
    } else if (game_find_secret(rest, guess) < 0) {
        grade->best = rest->goal == GOAL_HIT ? rest->secrets[0] : NO_CODE;
        grade->loss = grade->weight;
    }
    game_free(rest);
    return status;
}
