/* Says in what two games differ, for the messages that refuse to mix them. */
#pragma once

#include "engine/game/game.h"

/* Bits. The first that differs is the one that is named. */
typedef enum {
    NO_ASPECT = 0,
    SECRETS_ASPECT = 1,
    REPLIES_ASPECT = 2,
    GOAL_ASPECT = 4,
    WEIGHTS_ASPECT = 8,
    GUESSES_ASPECT = 16,
    ALPHABET_ASPECT = 32
} GameAspect;

enum { PHRASE_SIZE = 2 * NAME_SIZE };

typedef struct {
    GameAspect aspect;
    const char *plural;                        /* as in "different goals" */
    char one[PHRASE_SIZE], other[PHRASE_SIZE]; /* as "the goal hit" or "no weights" */
} GameDifference;

/* NO_ASPECT if they differ at most in the aspects that are `ignored`. */
GameDifference game_difference(const GameName *one, const GameName *other, unsigned ignored);
