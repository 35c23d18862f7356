#include "cli/claims.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/changeover.h"
#include "base/path.h"

typedef struct {
    char role[32];
    char *path;
    char *place;       /* tells files apart that do not exist yet */
    struct stat about; /* zero if it does not exist */
    bool written;
} Claim;

/* A process runs one command. */
static Claim *claims;
static int claim_count;

static bool is_same_file(const struct stat *one, const struct stat *other) {
    return S_ISREG(one->st_mode) && one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool is_at_or_under(const char *place, const char *top) {
    const size_t size = strlen(top);
    return strncmp(place, top, size) == 0 && (!place[size] || place[size] == '/');
}

/* Writing takes nothing away from a pipe or a device. */
static bool collide(const Claim *one, const Claim *other) {
    if (!one->written && !other->written)
        return false;
    if (one->about.st_mode || other->about.st_mode)
        return is_same_file(&one->about, &other->about);
    return is_at_or_under(one->place, other->place) || is_at_or_under(other->place, one->place);
}

static hb_status refuse(const Claim *writer, const Claim *other, hb_error *error) {
    if (other->written)
        return FAIL(error, "%s (%s) and %s (%s) would write over each other", other->path,
                    other->role, writer->path, writer->role);
    return FAIL(error, "writing %s (%s) would replace %s (%s), which this command needs",
                writer->path, writer->role, other->path, other->role);
}

static hb_status claim(const char *role, const char *path, bool written, hb_error *error) {
    Claim *grown = array_grow(claims, claim_count, sizeof *claims);
    if (!grown)
        return OUT_OF_MEMORY(error);
    claims = grown;
    Claim *added = &claims[claim_count++];
    const bool is_stream = written && path_is_dash(path);
    *added = (Claim){.path = strdup(path),
                     .place = is_stream ? strdup(path) : path_resolve(path),
                     .written = written};
    snprintf(added->role, sizeof added->role, "%s", role);
    if (!added->path || !added->place)
        return OUT_OF_MEMORY(error);
    if (!is_stream && stat(path, &added->about) != 0 && stat(added->place, &added->about) != 0)
        added->about = (struct stat){0};
    for (const Claim *earlier = claims; earlier < added; earlier++)
        if (collide(earlier, added))
            return written ? refuse(added, earlier, error) : refuse(earlier, added, error);
    return HB_OK;
}

hb_status claim_input(const char *role, const char *path, hb_error *error) {
    if (claim(role, path, false, error))
        return HB_ERROR;
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && is_same_file(&claims[claim_count - 1].about, &output))
        return FAIL(error, "standard output goes to %s (%s), which this command needs", path, role);
    return changeover_check(path, error);
}

hb_status claim_output(const char *role, const char *path, hb_error *error) {
    return claim(role, path, true, error);
}

hb_status claim_in(const char *folder, const char *const *names, Claimer *claimer, const char *role,
                   hb_error *error) {
    hb_status status = HB_OK;
    for (; *names && !status; names++) {
        char *path = path_join(folder, *names);
        status = path ? claimer(role, path, error) : OUT_OF_MEMORY(error);
        free(path);
    }
    return status;
}

static hb_status claim_if_there(const char *path, hb_error *error) {
    return access(path, F_OK) == 0 ? claim("part of COMMAND", path, false, error) : HB_OK;
}

/* As a program to be found in PATH, a file, or a module as in `python3 -m main` and `java Main`. */
static hb_status claim_word(const char *word, int size, hb_error *error) {
    static const char *const ENDINGS[] = {"", ".py", ".class", ".js"};
    char path[PATH_MAX];
    hb_status status = HB_OK;
    for (int i = 0; i < COUNT_OF(ENDINGS) && !status; i++) {
        snprintf(path, sizeof path, "%.*s%s", size, word, ENDINGS[i]);
        status = claim_if_there(path, error);
    }
    for (const char *folders = getenv("PATH"); folders && *folders && !status;) {
        const int folder_size = (int)strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s/%.*s", folder_size, folders, size, word);
        status = claim_if_there(path, error);
        folders += folder_size + (folders[folder_size] == ':');
    }
    return status;
}

/* An argument may itself be a line for a shell, or as --script=FILE. */
static hb_status claim_argument(const char *argument, hb_error *error) {
    static const char *const SEPARATORS[] = {"", "'\"", " \t\n'\";&|<>()=`"};
    for (int i = 0; i < COUNT_OF(SEPARATORS); i++)
        for (const char *word = argument; *(word += strspn(word, SEPARATORS[i]));) {
            const int size = (int)strcspn(word, SEPARATORS[i]);
            if (claim_word(word, size, error))
                return HB_ERROR;
            word += size;
        }
    return HB_OK;
}

hb_status claim_command(char *const *command, hb_error *error) {
    if (!command)
        return claim("standard input", "/dev/stdin", false, error);
    for (; *command; command++)
        if (claim_argument(*command, error))
            return HB_ERROR;
    return HB_OK;
}

hb_status confirm_inputs(hb_error *error) {
    for (const Claim *input = claims; input < claims + claim_count; input++) {
        if (input->written)
            continue;
        /* In this order, no changeover can slip between the two checks. */
        if (changeover_check(input->path, error))
            return HB_ERROR;
        struct stat now = {0};
        const bool is_file = stat(input->path, &now) == 0 && S_ISREG(now.st_mode);
        if (is_file ? !is_same_file(&input->about, &now) : S_ISREG(input->about.st_mode))
            return FAIL(error, "%s was replaced while it was being read: try again", input->path);
    }
    return HB_OK;
}
