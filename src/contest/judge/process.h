/* Starts a program so that neither it nor anything that it starts can outlive us. Linux only.
 * It changes this process's signal mask, so there is one at a time. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

#include "engine/system/error.h"

typedef struct {
    pid_t pid;
    int streams[3]; /* our ends of its standard input, output and error; -1 once closed */
    int signals;    /* readable when `process_notice` has something to do */
    bool ended;
    int status;         /* as from waitpid, once it has ended */
    int interruption;   /* a signal that asked us to stop, or 0 */
    double cpu_seconds; /* of it and its descendants, once it is stopped */
    sigset_t earlier_mask;
} Process;

/* Looks `command[0]` up in PATH and runs it without a shell. */
hb_status process_start(Process *process, char *const *command, hb_error *error);

/* Updates `ended` and `interruption`. Never waits. */
void process_notice(Process *process);

/* Kills the program and all its descendants, then lets any interruption take its course. */
void process_stop(Process *process);

/* Closes a descriptor unless it is -1, which it then becomes. */
void close_stream(int *descriptor);
