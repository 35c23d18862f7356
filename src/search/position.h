/* How a guess cuts a position into parts. A position's rows ascend. */
#pragma once

#include "search/search.h"

/* Returns the number of parts. Their rows go in `rows`, which needs room for the position's. */
int position_split(const Search *search, const Position *position, int column, uint16_t *rows,
                   Position *parts);
