/* Keeps a node from working on what cannot keep to its cap. It refutes the position, or strikes out
 * guesses, by the cores that are known, and learns a new core from each guess that fails. */
#pragma once

#include "engine/search/candidates.h"
#include "engine/search/depth/cores.h"

typedef struct {
    Worker *worker;
    const Position *position;
    int cap;
    CoreList cores;
} Guard;

/* Whether a known core, or a family, refutes the position. Close the guard in either case. */
bool guard_open(Guard *guard, Worker *worker, const Position *position, int cap);
void guard_close(Guard *guard);

/* Sets the bit of each guess that no core rules out, and returns true. If no core
 * applies it returns false, and the bits mean nothing. */
bool guard_sift(Guard *guard, uint64_t *alive);

/* Clears the bits of those that the cores found since then rule out. */
void guard_strike(Guard *guard, uint64_t *alive);

/* Call it when a guess has turned out to have no policy within the cap. */
void guard_learn(Guard *guard, int column);
