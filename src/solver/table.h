/* The policy that is compiled in. The build generates the definitions with generate_table.c. */
#pragma once

#include "files/tables/moves.h"

/* C has no literal as wide as a Code. */
#define CODE(high, low) ((Code)(high) << 64 | (low))

/* It has no guesses, since the solver plays only those of its moves. */
extern const Game SOLVER_GAME;
extern const Move SOLVER_MOVES[];
