/* A worker that joins others in a position takes its list of guesses from them. */
#pragma once

#include "engine/search/candidates.h"

/* NULL where lists are not shared. */
Common *list_join(Worker *worker, const Position *position, int cap);

/* Copies another worker's list into the frame. False if there is none yet for so high a budget.
 * The caller then makes its own, and passes it to `list_offer`. */
bool list_borrow(Common *common, Worker *worker, Frame *frame, const Position *position,
                 Total budget, Candidates *list);
void list_offer(Common *common, Worker *worker, const Position *position, Total budget,
                Candidates list);

void list_leave(Common *common, Worker *worker);
