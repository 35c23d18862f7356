/* A policy as a table for generated source: the decision tree in preorder, one number a move.
 *
 *     3 12 0823      the third move, made after the reply 1H2B, is 0823
 *
 * The first move has the reply 00, and a 0 ends the table. Decimal numbers keep the table both
 * legible and small: 5,040 secrets must fit in the 64 KiB that an online judge accepts. */
#pragma once

#include <stdio.h>

#include "engine/policy/policy.h"

typedef long Move;

enum { MOVE_LENGTH = 4, MOVE_SYMBOLS = 10, MOVE_REPLY_UNIT = 10000, MOVE_TURN_UNIT = 1000000 };

#define MOVE_RULES ((Rules){MOVE_LENGTH, REPLIES_COUNTS})

static inline int move_turn(Move move) {
    return (int)(move / MOVE_TURN_UNIT);
}

static inline Reply move_reply(Move move) {
    int digits = (int)(move % MOVE_TURN_UNIT / MOVE_REPLY_UNIT);
    return reply_make(digits / 10, digits % 10);
}

static inline Code move_code(Move move) {
    Code code = 0;
    for (int place = MOVE_LENGTH - 1; place >= 0; place--, move /= 10)
        code |= code_with((int)(move % 10), place);
    return code;
}

/* In a table made for GOAL_IDENTIFY, the moves with nothing after them name the secrets. */
static inline bool move_is_last(const Move *move) {
    return move_turn(move[1]) <= move_turn(move[0]);
}

/* What to play after `move` got `reply`; NULL if no secret gives that. */
static inline const Move *move_after(const Move *move, Reply reply) {
    int turn = move_turn(*move);
    for (move++; move_turn(*move) > turn; move++)
        if (move_turn(*move) == turn + 1 && move_reply(*move) == reply)
            return move;
    return NULL;
}

/* The policy must be verified, with codes that are written as four digits. Under GOAL_IDENTIFY each
 * play gets one more move, which names its secret. NULL if out of memory. Free the table with
 * `free`. */
Move *moves_create(const Policy *policy, Goal goal);

/* Writes the numbers, without the closing 0, as lines for between the brackets of an array. */
void moves_write(FILE *out, const Move *moves);
