#include "play/practice/grade.h"

#include <stdlib.h>

#include "play/timed_policy.h"

/* A way to play a position. */
typedef struct {
    Code guess; /* NO_CODE if none was found */
    Total total;
    bool least;
} Course;

static Course course_of(const Policy *policy, bool least) {
    return policy ? (Course){policy->plays[0].steps[0].guess, policy_total(policy), least}
                  : (Course){.guess = NO_CODE};
}

static hb_status find_course(const Game *rest, Code first, double deadline, Course *course,
                             hb_error *error) {
    const PolicyRequest request = {.strategy = OPTIMAL_AVERAGE, .first = first};
    Policy *policy = NULL;
    hb_status status = timed_policy(rest, &request, deadline, &policy, error);
    *course = course_of(policy, status == HB_OK);
    policy_free(policy);
    return status == HB_OK || status == HB_TIMEOUT ? HB_OK : HB_ERROR;
}

static void compare_courses(Course best, Course taken, Grade *grade) {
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
static hb_status grade_by_search(const Grader *grader, const Game *rest, const Policy *optimum,
                                 Code guess, Grade *grade, hb_error *error) {
    const double start = clock_now();
    Course best = course_of(optimum, true);
    if (!optimum && find_course(rest, NO_CODE, start + grader->seconds / 2, &best, error))
        return HB_ERROR;
    Course taken = best;
    if (guess != best.guess && find_course(rest, guess, start + grader->seconds, &taken, error))
        return HB_ERROR;
    compare_courses(best, taken, grade);
    return HB_OK;
}

hb_status grade_guess(const Grader *grader, const Step *steps, int index, Grade *grade,
                      hb_error *error) {
    const Code guess = steps[index].guess;
    Game *rest = NULL;
    if (game_after(grader->game, steps, index, &rest, error))
        return HB_ERROR;
    /* Secrets that all weigh nothing are equally likely, now that it is one of them. */
    if (game_total_weight(rest) == 0) {
        free(rest->weights);
        rest->weights = NULL;
    }
    *grade = (Grade){rest->secret_count, guess, 0, game_total_weight(rest), EXACTLY};
    hb_status status = HB_OK;
    if (rest->secret_count > 1) {
        status = grade_by_search(grader, rest, index ? NULL : grader->optimum, guess, grade, error);
    } else if (guess != rest->secrets[0]) {
        grade->best = rest->goal == GOAL_HIT ? rest->secrets[0] : NO_CODE;
        grade->loss = grade->weight;
    }
    game_free(rest);
    return status;
}
