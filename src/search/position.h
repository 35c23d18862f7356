/* The secrets still possible, and how a guess cuts them into parts. */
#pragma once

#include "search/floors.h"
#include "search/reply_table.h"

typedef struct {
    const uint16_t *rows; /* ascending */
    int count;
    Reach reach; /* of these secrets or of any set that holds them */
    Fingerprint key;
} Position;

/* By reply; only the parts that occur are filled in. */
typedef struct {
    Position parts[FEW_REPLIES];
    uint32_t replies; /* a bit for each that occurs */
} Split;

/* The parts' rows go in `rows`, which needs room for the position's. */
void position_split(const ReplyTable *table, const Position *position, int column, uint16_t *rows,
                    Split *split);

/* Whether the game goes on for the part that gave `reply`. */
static inline bool needs_a_guess(const Game *game, const Position *part, Reply reply) {
    return game->goal == GOAL_HIT ? reply != reply_win(game->rules) : part->count > 1;
}

#define EACH_REPLY(reply, bits)                                                                    \
    for (uint32_t left = (bits), reply; left && ((reply) = __builtin_ctz(left), true);             \
         left &= left - 1)
