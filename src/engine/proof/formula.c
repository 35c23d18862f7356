#include "engine/proof/formula.h"

#include <assert.h>

#include "engine/search/value.h"

Formula formula_for(const Position *set, int cap, int branches, int spare, uint16_t *steps) {
    const bool hit = position_game(set)->goal == GOAL_HIT;
    assert(hit || branches > 1); /* some guess separates any two secrets */
    Formula formula = {spare == COUNTS_QUERIES, cap < spare, !hit, steps};
    long long shallower = 0;
    long long within_depth = hit ? 1 : branches;
    for (int k = 1, depth = 1; k <= set->count; k++) {
        if (k > within_depth) {
            shallower = within_depth;
            within_depth = within_depth * branches + hit;
            depth += depth < MAX_CAP;
        }
        if (depth <= cap)
            formula.capacity = k;
        const bool pushes_one_down = !hit && depth > 1 && (k - shallower - 1) % (branches - 1) == 0;
        steps[k - 1] =
            (uint16_t)(formula.per_query ? depth + pushes_one_down : cap - depth < spare);
    }
    return formula;
}

Total formula_bound(const Formula *formula, const Position *part) {
    if (position_is_over(part))
        return part->weight * formula->on_finishing;
    if (part->count > formula->capacity)
        return NO_POLICY;
    const Total *weights = part->table->weights;
    Total total = 0;
    for (int i = 0; i < part->count; i++)
        total += (weights ? weights[part->rows[i]] : 1) * formula->steps[i];
    return total;
}
