/* After `fix`, the later replies still count, though their guesses belong to another branch of the
 * tree. So we walk the tree by the secrets left, and skip each move that would tell us nothing. */
#include "dialogue/table_guide.h"

#include <stdlib.h>

#include "engine/game/date.h"

/* For two or more secrets that all reach `move`. */
static Proposal plan_from(const Move *move, const Code *secrets, int count) {
    Proposal plan = {.guess = move_code(*move), .most_queries = 1, .proven = true};
    Reply replies[DAYS_IN_LEAP_YEAR];
    for (int i = 0; i < count; i++)
        replies[i] = score(plan.guess, secrets[i], MOVE_RULES);
    for (int reply = 0; reply <= reply_win(MOVE_RULES); reply++) {
        Code part[DAYS_IN_LEAP_YEAR];
        int size = 0;
        for (int i = 0; i < count; i++)
            if (replies[i] == reply)
                part[size++] = secrets[i];
        if (size < 2)
            continue;
        Proposal rest = plan_from(move_after(move, (Reply)reply), part, size);
        if (size == count)
            return rest;
        if (rest.most_queries >= plan.most_queries)
            plan.most_queries = rest.most_queries + 1;
    }
    return plan;
}

hb_status table_advise(void *guide, const Situation *situation, bool afresh, Proposal *proposal,
                       hb_error *error) {
    (void)afresh;
    (void)error;
    *proposal = plan_from(*(const Move **)guide, situation->secrets, situation->secret_count);
    return HB_OK;
}

int table_secrets(const Move *moves, Code *secrets, int most) {
    int count = 0;
    for (const Move *move = moves; *move && count < most; move++)
        if (move_is_last(move))
            secrets[count++] = move_code(*move);
    qsort(secrets, count, sizeof *secrets, code_compare);
    return count;
}
