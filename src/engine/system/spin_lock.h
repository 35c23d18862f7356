/* A lock for a few instructions' work. It is false while it is free. */
#pragma once

#include <stdatomic.h>

#include "engine/system/system.h"

static inline void spin_lock(atomic_bool *locked) {
    while (atomic_exchange_explicit(locked, true, memory_order_acquire))
        thread_yield();
}

static inline void spin_unlock(atomic_bool *locked) {
    atomic_store_explicit(locked, false, memory_order_release);
}
