/* What one guess ahead tells of a position of three secrets or more, cheapest first. */
#pragma once

#include "search/passes.h"

/* From guessing each secret in turn. */
Value bound_by_members(Worker *worker, const Position *position, int cap);

/* From one pass over every guess, which the cache remembers. */
Value bound_by_guesses(Worker *worker, const Position *position, int cap);

/* That pass, carried to its end for the sake of the position's own reach. The position has been
 * through `table_acquire`. */
Scan scan_position(Worker *worker, const Position *position);
Value bound_by_scan(Worker *worker, const Position *position, Scan scan, int cap);
