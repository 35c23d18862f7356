#pragma once

#include "engine/game/game.h"

/* The threads to work with. If `asked` is 0, the default count is lowered to fit the memory. */
int analyser_threads(const Game *game, int asked);
