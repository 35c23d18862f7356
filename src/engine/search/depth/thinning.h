/* A guess that another dominates on a position is dominated on every subset of it too. Where most
 * are, as among look-alikes, the positions below get a table of just the others. */
#pragma once

#include "engine/search/candidates.h"

/* Moves the position to such a table, if that is much smaller than its own. The result is for
 * `table_release`; for NULL the position stays where it is. */
ReplyTable *table_acquire_undominated(Worker *worker, Position *position);
