#include "files/output/path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

char *path_join(const char *folder, const char *name) {
    const bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    char *path = NULL;
    return asprintf(&path, "%s%s%s", folder, has_slash ? "" : "/", name) < 0 ? NULL : path;
}

char *path_beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder_size = slash && *name != '/' ? (int)(slash + 1 - path) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", folder_size, path, name) < 0 ? NULL : joined;
}

/* Takes `path`, and counts each link against `links_left`. */
static char *follow_links(char *path, int *links_left) {
    char *link = malloc(PATH_MAX);
    for (; path && link && *links_left > 0; --*links_left) {
        const ssize_t size = readlink(path, link, PATH_MAX - 1);
        if (size < 0)
            break;
        link[size] = '\0';
        char *next = path_beside(path, link);
        free(path);
        path = next;
    }
    free(link);
    return path;
}

char *path_follow_links(const char *path) {
    return follow_links(strdup(path), &(int){MAX_LINKS});
}

/* Takes `path`. As realpath, for the longest beginning that exists. */
static char *resolve(char *path, int *links_left) {
    path = follow_links(path, links_left);
    if (!path || strlen(path) >= PATH_MAX)
        return path;
    char *resolved = realpath(*path ? path : "/", NULL);
    if (resolved || !*path || strcmp(path, ".") == 0) {
        resolved = resolved ? resolved : strdup(path);
        free(path);
        return resolved;
    }
    char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *folder = resolve(slash ? strndup(path, slash - path) : strdup("."), links_left);
    if (folder && strcmp(name, "..") == 0 && strrchr(folder, '/'))
        resolved = strndup(folder, strrchr(folder, '/') - folder);
    else if (folder)
        resolved = !*name || strcmp(name, ".") == 0 ? strdup(folder) : path_join(folder, name);
    free(folder);
    free(path);
    return resolved;
}

char *path_resolve(const char *path) {
    /* Dropping "missing/.." uncovers names that exist, which may be links. */
    int links_left = MAX_LINKS;
    return resolve(resolve(strdup(path), &links_left), &links_left);
}
