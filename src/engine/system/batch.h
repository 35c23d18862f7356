/* Many virtual machines turn off speculative store bypass, so a load waits until the addresses of
 * all earlier stores are known. In a loop such as `counts[replies[i]]++`, each step then waits for
 * the one before. Such loops run faster if they first load a batch of values, and then store them
 * all. */
#pragma once

#include <stdatomic.h>

enum { BATCH = 8 };

/* Keeps the compiler from interleaving the loads and the stores again. */
static inline void end_loads(void) {
    atomic_signal_fence(memory_order_seq_cst);
}
