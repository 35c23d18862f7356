/* Many virtual machines hold each load back until the address of every earlier store is known. A
 * loop that stores where its loads tell it to then runs one step at a time. So such loops make a
 * batch of loads, and then its stores. */
#pragma once

#include <stdatomic.h>

enum { BATCH = 8 };

/* Keeps the compiler from mixing the two again. */
static inline void end_loads(void) {
    atomic_signal_fence(memory_order_seq_cst);
}
