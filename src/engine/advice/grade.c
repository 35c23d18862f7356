#include "engine/advice/grade.h"

#include "engine/system/minmax.h"

const char *certainty_name(Certainty certainty) {
    static const char *const NAMES[] = {[EXACTLY] = "exactly",
                                        [AT_MOST] = "at most",
                                        [AT_LEAST] = "at least",
                                        [ROUGHLY] = "roughly",
                                        [UNKNOWN] = "unknown"};
    return NAMES[certainty];
}

void grade_by_plans(const Plan *best, const Plan *taken, Grade *grade) {
    if (!best->node || !taken->node) {
        grade->certainty = UNKNOWN;
        return;
    }
    const bool taken_is_proven = taken->proof != UNPROVEN;
    grade->risky = best->keeps_cap && !taken->keeps_cap && taken_is_proven;
    grade->loss = max_total(taken->node->rest.total - best->node->rest.total, 0);
    if (grade->loss || grade->risky)
        grade->best = plan_guess(best);
    /* The total of a plan that breaks the cap says nothing of the totals within it. */
    if (best->keeps_cap != taken->keeps_cap && !grade->risky)
        grade->certainty = ROUGHLY;
    else if (best->proof == BEST_OF_ALL)
        grade->certainty = taken_is_proven || !grade->loss ? EXACTLY : AT_MOST;
    else
        grade->certainty = taken_is_proven && grade->loss ? AT_LEAST : ROUGHLY;
}

bool grade_at_sight(const Game *rest, Code guess, bool last_chance, Grade *grade) {
    *grade = (Grade){rest->secret_count, guess, 0, game_total_weight(rest), .certainty = EXACTLY};
    if (rest->secret_count > 1 && !last_chance)
        return false;
    if (game_find_secret(rest, guess) < 0) {
        grade->best = rest->goal == GOAL_HIT ? rest->secrets[0] : NO_CODE;
        grade->loss = grade->weight;
    }
    return true;
}
