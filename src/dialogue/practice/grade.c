#include "dialogue/practice/grade.h"

#include <stdlib.h>

#include "engine/system/minmax.h"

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
        grade_by_plans(&best, guess == plan_guess(&best) ? &best : &taken, grade);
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
    const bool settled = grade_at_sight(rest, guess, index + 1 == grader->max_depth, grade);
    hb_status status = HB_OK;
    if (grade->weight == 0)
        status = grade_without_weights(*grader, rest, guess, index, grade, error);
    else if (!settled)
        status = grade_by_search(grader, (Steps){steps, index}, guess, grade, error);
    game_free(rest);
    return status;
}
