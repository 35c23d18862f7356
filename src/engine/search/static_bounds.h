/* What one guess ahead tells of a position of three secrets or more, cheapest first. */
#pragma once

#include "engine/search/passes.h"

/* From guessing each secret in turn. */
Value bound_by_members(Worker *worker, const Position *position, int cap);

/* From the guesses that make more than `few_parts`, which is less than the position's size, in a
 * table by parts. It looks at none if they could not raise the `known` total. It tells nothing once
 * the scan is whole. */
Value bound_by_best_guesses(Worker *worker, const Position *position, int cap, Total known,
                            int few_parts, Scanning *scanning);

/* From one pass over every guess, which the cache remembers. */
Value bound_by_guesses(Worker *worker, const Position *position, int cap, Scanning *scanning);

/* That pass, carried to its end for the sake of the position's own reach. The position has been
 * through `table_acquire`. */
Scan scan_position(Worker *worker, const Position *position);
Value bound_by_scan(Worker *worker, const Position *position, Scan scan, int cap);
