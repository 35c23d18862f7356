/* SIGINT, SIGTERM and the time limit ask a search to stop, so that it can save its work and tidy
 * up. Before the search has begun, or while a write to a full pipe is blocked, nothing checks
 * for that request. They then end the process within a second. */
#pragma once

#include <stdatomic.h>

/* Starts the time limit, and returns its deadline on `clock_now`. */
double interrupt_after(double seconds);

/* From now on, either signal sets the flag that this returns. */
const atomic_int *interrupt_catch(void);

/* From now on there is work to lose, and the search watches the flag and the deadline itself. */
void interrupt_leave_to_search(void);

/* If a signal was caught, ends the process by it, so that a calling script stops too. */
void interrupt_pass_on(void);
