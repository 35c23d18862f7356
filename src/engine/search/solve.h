#pragma once

#include "engine/search/node.h"

/* Values the guesses of an open node, until it gives out no more. */
void try_guesses(Node *node);

/* `solve_guess`, by the guess's column. */
Value solve_column(Worker *worker, const Position *position, int column, int cap, Total budget);
