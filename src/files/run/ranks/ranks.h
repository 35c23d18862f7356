/* The processes that share a run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Until this is called, a process is rank 0 of 1. */
void ranks_begin(void);
void ranks_end(void);

/* Ends every rank at once, with this exit status. */
_Noreturn void ranks_abort(int status);

int ranks_self(void);
int ranks_count(void);
int ranks_on_this_machine(void); /* which share its memory */

/* From rank 0 to all. */
void ranks_broadcast(void *bytes, size_t size);

/* Every rank gets every rank's bytes: `sizes[rank]` of them, at `offsets[rank]`. */
void ranks_gather(const void *mine, void *all, const int *sizes, const int *offsets);

/* From one rank to one other. Those of one sender arrive in order. */
typedef struct {
    int rank; /* that sent it */
    int kind;
    char *bytes; /* from malloc */
    size_t size;
} Message;

/* A large one waits until it is received. */
void ranks_send(int rank, int kind, const void *bytes, size_t size);

/* False if none has come. */
bool ranks_receive(Message *message);
