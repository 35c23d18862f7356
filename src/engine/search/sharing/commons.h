/* Things that are expensive to make and never change, such as a position's table. The workers that
 * want one at the same time share one copy, which the first makes and the last frees. */
#pragma once

#include "engine/search/state.h"

/* NULL if the worker has no team or memory is short. It then makes a thing of its own. */
Common *common_join(Worker *worker, Fingerprint key);

/* True for the first worker to ask, so that only that one need make the thing. */
bool common_claim(Common *common);

/* Returns the thing that is shared, which is this one unless another came first. It may be NULL. */
void *common_offer(Common *common, void *thing);

/* NULL until one is offered. */
void *common_thing(const Common *common);

/* To the last who leaves, this returns the thing to free. `common` may be NULL. */
void *common_leave(Worker *worker, Common *common);
