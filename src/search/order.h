#pragma once

#include "search/kernels/kernel.h"

/* Puts the lowest estimates first. `spare` is room for as many again. */
void order_candidates(Candidate *items, int count, int short_list, Candidate *spare);
