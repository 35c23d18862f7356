/* An output that collects its text in memory. */
#pragma once

#include "engine/system/stream.h"

typedef struct {
    Output output;
    char *text; /* once it is closed; the caller frees it whatever the status */
    size_t size;
} MemoryOutput;

/* It must stay where it is until it is closed, which is due whatever the status. */
hb_status memory_output_open(MemoryOutput *memory, hb_error *error);

/* Returns `status`, or a new failure if the text is not whole. */
hb_status memory_output_close(MemoryOutput *memory, hb_status status, hb_error *error);
