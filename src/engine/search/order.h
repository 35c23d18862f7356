#pragma once

#include "engine/position/kernels/kernel.h"

/* Puts the lowest estimates first. `spare` holds as many again. */
void order_candidates(Candidate *items, int count, int short_list, Candidate *spare);
