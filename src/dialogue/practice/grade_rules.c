/* The part of grading that runs no search, which the page shares. */
#include "dialogue/practice/grade.h"
#include "engine/system/minmax.h"

void grade_by_plans(const Plan *best, const Plan *taken, Grade *grade) {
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

bool grade_at_sight(const Game *rest, Code guess, bool is_last, Grade *grade) {
    *grade = (Grade){rest->secret_count, guess, 0, game_total_weight(rest), .certainty = EXACTLY};
    const bool last_chance = rest->goal == GOAL_HIT && is_last;
    if (rest->secret_count > 1 && !last_chance)
        return false;
    if (game_find_secret(rest, guess) < 0) {
        grade->best = rest->goal == GOAL_HIT ? rest->secrets[0] : NO_CODE;
        grade->loss = grade->weight;
    }
    return true;
}
