#include "engine/system/quotas.h"

#ifndef __wasi__

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "engine/system/ascii.h"
#include "engine/system/minmax.h"

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    const bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX;
    return fits ? fopen(path, "re") : NULL;
}

/* A number from the first line that starts with `label`: the one after `skipped` other words.
 * SIZE_MAX if there is none, as for "max" or "-1". */
static size_t read_number(const char *folder, const char *name, const char *label, int skipped) {
    FILE *file = open_in(folder, name);
    if (!file)
        return SIZE_MAX;
    char line[256];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, label, strlen(label)) == 0;
    fclose(file);
    if (!found)
        return SIZE_MAX;
    const char *word = line + strlen(label);
    for (word += strspn(word, " \t"); skipped-- > 0; word += strspn(word, " \t"))
        word += strcspn(word, " \t");
    return ascii_is_digit(*word) ? strtoull(word, NULL, 10) : SIZE_MAX;
}

static size_t read_kibibytes(const char *folder, const char *name, const char *label) {
    const size_t number = read_number(folder, name, label, 0);
    return number == SIZE_MAX ? number : number << 10;
}

/* An unknown amount counts as nothing. */
static size_t left_after(size_t limit, size_t taken) {
    return limit == SIZE_MAX || taken == SIZE_MAX ? limit : limit - min_size(taken, limit);
}

/* Reads one quota from a group's folder. `unified` is true under version 2 of control groups. */
typedef size_t QuotaReader(const char *folder, bool unified);

/* The kernel frees cached files to make room, so they do not count as taken. It cannot free the
 * files of a tmpfs, which are `shmem`. Past memory.high it slows the group to a crawl. */
static size_t memory_in_group(const char *folder, bool unified) {
    size_t left = unified ? min_size(read_number(folder, "memory.max", "", 0),
                                     read_number(folder, "memory.high", "", 0))
                          : read_number(folder, "memory.limit_in_bytes", "", 0);
    if (left == SIZE_MAX)
        return left;
    left =
        left_after(left, read_number(folder, "memory.stat", unified ? "anon " : "total_rss ", 0));
    return left_after(left,
                      read_number(folder, "memory.stat", unified ? "shmem " : "total_shmem ", 0));
}

static size_t cores_in_group(const char *folder, bool unified) {
    const size_t time = read_number(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", "", 0);
    if (time == SIZE_MAX)
        return time;
    const size_t period =
        read_number(folder, unified ? "cpu.max" : "cpu.cfs_period_us", "", unified ? 1 : 0);
    return period && period != SIZE_MAX ? max_size(1, (time + period - 1) / period) : SIZE_MAX;
}

/* A group's parents limit it too. In a container the path may not exist, and the container's own
 * group is then the one at the top. */
static size_t least_along(const char *root, const char *mount, const char *path,
                          QuotaReader *read) {
    char folder[PATH_MAX];
    const int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, mount, path);
    if (length >= PATH_MAX)
        return SIZE_MAX;
    const char *top = folder + length - strlen(path);
    size_t least = SIZE_MAX;
    for (char *end = folder + length; end; end = strrchr(top, '/')) {
        *end = '\0';
        least = min_size(least, read(folder, !*mount));
    }
    return least;
}

static bool names(const char *controllers, const char *controller) {
    for (const char *at = controllers; *at; at += *at == ',') {
        const size_t length = strcspn(at, ",");
        if (length == strlen(controller) && strncmp(at, controller, length) == 0)
            return true;
        at += length;
    }
    return false;
}

/* Each line of /proc/self/cgroup is "ID:CONTROLLERS:PATH". Version 2 names no controllers. Version
 * 1 may name several, as in "cpu,cpuacct", and its folder is named after all of them or after each.
 */
static size_t least_of_groups(const char *root, const char *controller, QuotaReader *read) {
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups)
        return SIZE_MAX;
    size_t least = SIZE_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        const char *path = strsep(&rest, "\n");
        if (!path || (*controllers && !names(controllers, controller)))
            continue;
        least = min_size(least, least_along(root, controllers, path, read));
        if (strchr(controllers, ','))
            least = min_size(least, least_along(root, controller, path, read));
    }
    fclose(groups);
    return least;
}

size_t quota_of_memory(const char *root) {
    return min_size(read_kibibytes(root, "proc/meminfo", "MemAvailable:"),
                    least_of_groups(root, "memory", memory_in_group));
}

size_t quota_of_address_space(void) {
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY)
        return SIZE_MAX;
    return left_after(space.rlim_cur, read_kibibytes("/proc/self", "status", "VmSize:"));
}

size_t quota_of_cores(const char *root) {
    return least_of_groups(root, "cpu", cores_in_group);
}

#endif
