#pragma once

#include "engine/game/game.h"

/* The most that any one guess does to a set of secrets, and so to any subset of it. */
typedef struct {
    uint16_t branches; /* parts; under hit, all but the winning one */
    /* Under hit: the queries that a guess can save on three for each secret. That is one for each
     * branch, whose first secret may take two, and two more if it can win. */
    uint16_t saving;
    /* These two are 0 where they are not known. */
    uint16_t peel;   /* the secrets outside its largest part */
    uint16_t in_two; /* the secrets that it and one more guess can tell apart */
} Reach;

/* What is known of a set, after a scan has found its own branches and saving. */
static inline Reach reach_after_scan(Reach before, Reach scanned) {
    return (Reach){scanned.branches, scanned.saving, before.peel, before.in_two};
}

/* Of a guess that may have this many branches, and may win too. */
static inline Reach reach_of_branches(Goal goal, int branches) {
    return (Reach){(uint16_t)branches, .saving = (uint16_t)(goal == GOAL_HIT ? branches + 2 : 0)};
}

static inline Reach reach_of_rules(const Game *game) {
    /* Under `counts` one numbered reply, all hits but for one blow, never occurs. */
    const int replies = reply_win(game->rules) + (game->rules.replies != REPLIES_COUNTS);
    return reach_of_branches(game->goal, replies - (game->goal == GOAL_HIT));
}
