#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "engine/system/system.h"

/* When long work should give up. All zero means never. */
typedef struct {
    double deadline;              /* on `clock_now` */
    const atomic_int *interrupts; /* stop once it is not zero; a signal handler may set it */
} Stop;

static inline bool stop_is_due(const Stop *stop) {
    return (stop->interrupts && atomic_load(stop->interrupts)) ||
           (stop->deadline > 0 && clock_now() >= stop->deadline);
}
