/* A search with its table, without an analyser around it. */
#pragma once

#include "engine/search/state.h"

typedef struct {
    Symmetries *symmetries;
    ReplyTable *table;
    Position start;
    Search *search;
    Worker *worker; /* the first */
} Rig;

/* `kernel` may be NULL. Unless the table is `stored`, its replies are scored on demand. */
Rig rig_open(const Game *game, const char *kernel, bool stored, SearchOptions options);
void rig_close(Rig *rig);

/* Any secrets, as if one query had left them. Their indices are overwritten with their rows, and
 * must outlive the position. */
Position rig_position(const Rig *rig, Row *secrets, int count);

/* The names of the kernels that this CPU runs, and then NULL. */
const char *const *usable_kernels(void);
