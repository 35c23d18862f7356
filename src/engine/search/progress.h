/* An estimate of how far a worker is, from its place in each loop that it is in. */
#pragma once

#include <math.h>

#include "engine/search/state.h"

/* The first x of a loop's tasks are about x to this power of its work. */
#define EVEN_TASKS 1.0
#define HEAVIEST_FIRST 0.35
#define HEAVIEST_LAST 3.0

/* For the loop that owns the innermost frame. */
static inline void progress_mark(Worker *worker, int task, int count, double skew) {
    const double too_fine_to_show = 1e-4;
    Frame *frame = worker->frame;
    const Stretch loop = frame->above ? frame->above->stretch : worker->search->stretch;
    if (loop.span < too_fine_to_show)
        return;
    const double start = pow((double)task / count, skew);
    const double end = pow((task + 1.0) / count, skew);
    frame->stretch = (Stretch){loop.start + start * loop.span, (end - start) * loop.span};
    atomic_store_explicit(&worker->progress, frame->stretch.start, memory_order_relaxed);
}
