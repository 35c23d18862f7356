#pragma once

#include "files/tables/moves.h"

/* The birthday policy. The build generates the definition by running generate_table.c. */
extern const Move SOLVER_MOVES[];
