#pragma once

#include "engine/game/game.h"

/* At random, by the game's weights. One seed gives the same secret on every machine. */
Code secret_draw(const Game *game, unsigned seed);
