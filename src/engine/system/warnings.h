/* What was done to a file in order to read it. The library hands these back for printing. */
#pragma once

#include "engine/system/error.h"

/* A reader warns once for each kind of thing, however often it occurs. */
enum { MAX_WARNINGS = 8 };

/* Starts zeroed. */
typedef struct {
    hb_error items[MAX_WARNINGS];
    int count;
} Warnings;

/* `warnings` may be NULL. */
#define WARN(warnings, ...)                                                                        \
    do {                                                                                           \
        if ((warnings) && (warnings)->count < MAX_WARNINGS)                                        \
            error_describe(&(warnings)->items[(warnings)->count++], __VA_ARGS__);                  \
    } while (0)
