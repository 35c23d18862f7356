/* A stream that the caller has opened: the engine opens none itself. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "engine/system/error.h"

typedef struct {
    FILE *stream;
    const char *name; /* for messages */
    bool aligned;     /* tables come out in columns for a person, not as CSV */
    bool colour;      /* they may be coloured */
    int width;        /* of the terminal that aligned tables must fit; 0 for any */
    bool json;        /* tables come out as JSON with unrounded averages, not as CSV */
    int threads;      /* that may format a table as CSV; 0 for one */
} Output;

/* Flushes, and reports any write that has failed so far. */
hb_status output_flush(const Output *output, hb_error *error);

/* HB_ERROR, with the cause that errno has. */
hb_status cannot_write(const char *name, hb_error *error);

/* Keeps other threads' writes out of the stream. WebAssembly has neither threads nor these. */
#ifdef __wasi__
#define stream_lock(stream) ((void)(stream))
#define stream_unlock(stream) ((void)(stream))
#else
#define stream_lock flockfile
#define stream_unlock funlockfile
#endif
