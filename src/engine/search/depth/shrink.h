/* Finds a core within a position that breaks a cap. See cores.h. */
#pragma once

#include "engine/search/depth/cores.h"

/* Whether no policy finishes the position within the cap. False if the worker must stop first. */
bool breaks_cap(Worker *worker, const Position *position, int cap);

/* Looks for a core among the `most` secrets that are most alike. Returns its size, or 0, and writes
 * its rows. */
int find_core(Worker *worker, const Position *position, int cap, int most, Row *rows);

/* Stores such a core, unless the position holds one already. */
void learn_core(Worker *worker, const Position *position, int cap, int most);
