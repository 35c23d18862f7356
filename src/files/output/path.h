/* Paths as text. Each result comes from malloc, and is NULL if out of memory. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "engine/system/ascii.h"

/* In place of a file, "-" is standard input or output. Takes NULL. */
static inline bool path_is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

/* In either case. `extension` has its dot. */
static inline bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && equal_in_any_case(dot, extension);
}

/* What follows the last slash, in `path` itself. */
static inline const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_join(const char *folder, const char *name);

/* `name` in the folder that holds `path`. */
char *path_beside(const char *path, const char *name);

/* Follows the last name for as long as it is a link, even to a file that does not exist yet. */
char *path_follow_links(const char *path);

/* One spelling for all that lead to the same place, once any missing folders are made. */
char *path_resolve(const char *path);
