#include "files/run/ranks/ranks.h"

#include <stdlib.h>
#include <time.h>

#include "hitblow.h"

/* Without MPI there is one rank, which has nobody to tell. With it, MPI ends the job itself when a
 * call fails. */
#ifdef HITBLOW_WITH_MPI
#include <mpi.h>
#define WITH_MPI(...) __VA_ARGS__

/* MPI_Wait spins, which would take a core from the search. */
static void await(MPI_Request *request) {
    const struct timespec nap = {.tv_nsec = 500000};
    for (int done = 0; MPI_Test(request, &done, MPI_STATUS_IGNORE), !done;)
        nanosleep(&nap, NULL);
}
#else
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WITH_MPI(...)
#endif

/* MPI is one to a process, so these are too. */
static int self = 0;
static int count = 1;
static int neighbours = 1;

void ranks_begin(void) {
#ifdef HITBLOW_WITH_MPI
    int provided = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED)
        ranks_abort(HB_ERROR);
    MPI_Comm_rank(MPI_COMM_WORLD, &self);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
#endif
}

void ranks_end(void) {
    WITH_MPI(MPI_Finalize());
}

void ranks_abort(int status) {
    WITH_MPI(MPI_Abort(MPI_COMM_WORLD, status));
    exit(status);
}

int ranks_self(void) {
    return self;
}

int ranks_count(void) {
    return count;
}

int ranks_on_this_machine(void) {
    return neighbours;
}

void ranks_broadcast(void *bytes, size_t size) {
#ifdef HITBLOW_WITH_MPI
    MPI_Request request;
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    await(&request);
#endif
}

void ranks_gather(const void *mine, void *all, const int *sizes, const int *offsets) {
#ifdef HITBLOW_WITH_MPI
    MPI_Request request;
    MPI_Iallgatherv(mine, sizes[self], MPI_BYTE, all, sizes, offsets, MPI_BYTE, MPI_COMM_WORLD,
                    &request);
    await(&request);
#endif
}

void ranks_send(int rank, int kind, const void *bytes, size_t size) {
#ifdef HITBLOW_WITH_MPI
    MPI_Request request;
    MPI_Isend(bytes, (int)size, MPI_BYTE, rank, kind, MPI_COMM_WORLD, &request);
    await(&request);
#endif
}

bool ranks_receive(Message *message) {
    int has_come = 0;
#ifdef HITBLOW_WITH_MPI
    MPI_Status about;
    /* The first look may only move the message along, from where the second finds it. */
    for (int look = 0; look < 2 && !has_come; look++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &about);
    if (!has_come)
        return false;
    int size = 0;
    MPI_Get_count(&about, MPI_BYTE, &size);
    *message = (Message){about.MPI_SOURCE, about.MPI_TAG, malloc(size + 1), size};
    if (!message->bytes)
        ranks_abort(HB_ERROR);
    MPI_Request request;
    MPI_Irecv(message->bytes, size, MPI_BYTE, message->rank, message->kind, MPI_COMM_WORLD,
              &request);
    await(&request);
#endif
    return has_come;
}
