#pragma once

#include "search/state.h"

/* `solve_guess`, by the guess's column. */
Value solve_column(Worker *worker, const Position *position, int column, int cap, Total budget);
