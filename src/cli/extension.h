#pragma once

#include <stdbool.h>
#include <string.h>

/* For choosing a format by the name of its file. `extension` has its dot. */
static inline bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
