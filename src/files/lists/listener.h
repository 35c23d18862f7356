/* The party for whom files are read: a command, or a caller of the library. */
#pragma once

#include "engine/system/warnings.h"

typedef struct {
    /* Gets each line about what was inferred, left out or mended. */
    void (*note)(void *context, const char *line);
    void *context;
    /* May refuse a list before it is read. `role` is its option. */
    hb_status (*reserve_input)(const char *role, const char *path, hb_error *error);
} Listener;

__attribute__((format(printf, 2, 3))) void tell(const Listener *listener, const char *format, ...);
void tell_warnings(const Listener *listener, const Warnings *warnings);
