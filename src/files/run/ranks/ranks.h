/* The processes that share a run. */
#pragma once

#include <stddef.h>

/* Until this is called, a process is rank 0 of 1. */
void ranks_begin(void);
void ranks_end(void);

/* Ends every rank at once, with this exit status. */
_Noreturn void ranks_abort(int status);

int ranks_self(void);
int ranks_count(void);

/* From rank 0 to all. */
void ranks_broadcast(void *bytes, size_t size);

/* Every rank gets every rank's bytes: `sizes[rank]` of them, at `offsets[rank]`. */
void ranks_gather(const void *mine, void *all, const int *sizes, const int *offsets);
