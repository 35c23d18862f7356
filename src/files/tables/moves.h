/* A policy as a table that a solver can follow with no search and no scoring: the decision tree in
 * preorder. Each play ends with a move that names its secret, and a move of turn 0 ends the table.
 */
#pragma once

#include "engine/policy/policy.h"

typedef struct {
    int turn;    /* from 1 */
    Reply reply; /* to the move before; 0 for the first */
    Code code;
} Move;

/* Whether it names the secret. */
static inline bool move_is_last(const Move *move) {
    return move[1].turn <= move->turn;
}

/* Goes through the moves that can follow `move`, starting from NULL. NULL after the last. */
static inline const Move *move_next(const Move *move, const Move *previous) {
    const Move *next = (previous ? previous : move) + 1;
    while (next->turn > move->turn + 1)
        next++;
    return next->turn > move->turn ? next : NULL;
}

/* The policy must be verified. NULL if out of memory. Free the table with `free`. */
Move *moves_create(const Policy *policy);
