#pragma once

#include "engine/position/symmetry.h"

/* Reduces the group to the symmetries that keep this guess as it is. Rarely some of those are lost
 * too, which only makes classes finer than they need be. False if out of memory. */
bool group_keep_guess(const Symmetries *symmetries, Group *group, int guess);
