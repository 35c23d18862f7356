#include "proof/formula.h"

#include <assert.h>

Formula formula_for(const Board *board, const Subset *set, int cap, int branches, uint16_t *steps) {
    const bool hit = board->game->goal == GOAL_HIT;
    assert(hit || branches > 1); /* some guess separates any two secrets */
    Formula formula = {branches, !hit, subset_weight(board, set), steps};
    long long shallower = 0;
    long long room = hit ? 1 : branches;
    for (int k = 1, depth = 1; k <= set->size; k++) {
        if (k > room) {
            shallower = room;
            room = room * branches + hit;
            depth += depth < MAX_CAP;
        }
        if (depth <= cap_of_parts(cap))
            formula.capacity = k;
        steps[k] =
            (uint16_t)(depth + (!hit && depth > 1 && (k - shallower - 1) % (branches - 1) == 0));
    }
    return formula;
}

Total price_guess(const Board *board, const Subset *set, const Formula *formula, int guess,
                  Tally *restrict tally, Part *restrict parts, int *count) {
    int seen = 0;
    for (int i = 0; i < set->size; i++) {
        const Secret *secret = &board->secrets[set->members[i]];
        const int reply = board_reply(board, set->members[i], guess);
        Part *part = &tally->by_reply[reply];
        tally->replies[seen] = (uint16_t)reply;
        seen += !part->size;
        part->least += secret->weight * formula->steps[++part->size];
        part->key += secret->key;
    }
    const int least_counted = board->game->goal == GOAL_HIT ? 1 : 2;
    Total total = formula->weight;
    int kept = 0;
    for (int i = 0; i < seen; i++) {
        const int reply = tally->replies[i];
        Part part = tally->by_reply[reply];
        tally->by_reply[reply] = (Part){0};
        if (reply == board->finished)
            continue;
        part.least *= part.size >= least_counted;
        part.least = part.size > formula->capacity ? IMPOSSIBLE : part.least;
        part.reply = reply;
        total = total_add(total, part.least);
        parts[kept++] = part;
    }
    *count = kept;
    return total;
}
