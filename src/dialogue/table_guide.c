/* After `fix`, the later replies still count, though their guesses belong to another branch of the
 * tree. So we walk the tree by the secrets left, and skip each move that would tell us nothing. */
#include "dialogue/table_guide.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/minmax.h"

/* Moves the secrets that give this reply to the front, and returns their number. */
static int gather(Code *secrets, int count, Step step, Rules rules) {
    int size = 0;
    for (int i = 0; i < count; i++) {
        const Code secret = secrets[i];
        if (score(step.guess, secret, rules) != step.reply)
            continue;
        secrets[i] = secrets[size];
        secrets[size++] = secret;
    }
    return size;
}

/* For two or more secrets that all reach `move`. It reorders them. */
static Proposal plan_from(const Game *game, const Move *move, Code *secrets, int count) {
    int most_later = 0;
    for (const Move *next = move_next(move, NULL); next; next = move_next(move, next)) {
        const int size = gather(secrets, count, (Step){move->code, next->reply}, game->rules);
        if (size == count)
            return plan_from(game, next, secrets, size);
        if (size > 1)
            most_later = max_int(most_later, plan_from(game, next, secrets, size).most_queries);
        else if (size == 1 && game->goal == GOAL_HIT && secrets[0] != move->code)
            most_later = max_int(most_later, 1);
    }
    return (Proposal){.guess = move->code, .most_queries = 1 + most_later};
}

static bool is_on_the_tree(const Move *move, const Situation *situation) {
    for (const Step *step = situation->steps; step < situation->steps + situation->step_count;
         step++) {
        const Move *next = move->code == step->guess ? move_next(move, NULL) : NULL;
        while (next && next->reply != step->reply)
            next = move_next(move, next);
        if (!next)
            return false;
        move = next;
    }
    return true;
}

hb_status table_advise(void *table, const Situation *situation, bool afresh, Proposal *proposal,
                       hb_error *error) {
    (void)afresh;
    const MoveTable *self = table;
    /* The replies from another branch may bar the tree's guesses, but never a secret that is left.
     */
    if (self->game->restriction != UNRESTRICTED && !is_on_the_tree(self->moves, situation)) {
        *proposal = (Proposal){.guess = situation->secrets[0]};
        return HB_OK;
    }
    const size_t bytes = situation->secret_count * sizeof(Code);
    Code *secrets = malloc(bytes);
    if (!secrets)
        return OUT_OF_MEMORY(error);
    memcpy(secrets, situation->secrets, bytes);
    *proposal = plan_from(self->game, self->moves, secrets, situation->secret_count);
    proposal->proven = self->proven;
    proposal->given = !self->proven;
    free(secrets);
    return HB_OK;
}
