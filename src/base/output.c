#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"

enum { MAX_LINKS = 40 };

static const char OPEN_FILES[] = "/proc/self/fd";

typedef struct PendingFile {
    FILE *stream;
    char *path;   /* as the user gave it */
    char *target; /* the file to replace, links followed; NULL if written directly */
    char *draft;  /* a name beside the target, for the new content until it is complete */
    bool draft_exists;
} PendingFile;

static hb_status cannot_write(const char *name, hb_error *error) {
    return FAIL(error, "cannot write %s: %s", name, strerror(errno));
}

hb_status output_flush(const Output *output, hb_error *error) {
    /* A write that failed just now has left its cause in errno. */
    if (!ferror(output->stream) && fflush(output->stream) == 0)
        return HB_OK;
    errno = errno ? errno : EIO;
    return cannot_write(output->name, error);
}

/* `name` in the folder that holds `path`. */
static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder_size = slash && *name != '/' ? (int)(slash + 1 - path) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", folder_size, path, name) < 0 ? NULL : joined;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path) {
    char *target = strdup(path);
    for (int links = 0; target && links < MAX_LINKS; links++) {
        char link[PATH_MAX] = {0};
        if (readlink(target, link, sizeof link - 1) < 0)
            break;
        char *next = beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

static char *draft_name(const char *target) {
    uint64_t random = 0;
    if (getrandom(&random, sizeof random, 0) < 0)
        return NULL;
    char name[32];
    snprintf(name, sizeof name, ".hitblow-%016" PRIx64, random);
    return beside(target, name);
}

/* Where the file system allows it, the draft has no name until it is complete, so that not even
 * SIGKILL leaves it behind. */
static int open_draft(PendingFile *file) {
    file->target = follow_links(file->path);
    file->draft = file->target ? draft_name(file->target) : NULL;
    char *folder = file->draft ? beside(file->target, ".") : NULL;
    if (!folder)
        return -1;
    int descriptor =
        access(OPEN_FILES, X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    free(folder);
    if (descriptor >= 0)
        return descriptor;
    descriptor = open(file->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    file->draft_exists = descriptor >= 0;
    return descriptor;
}

static bool is_behind(int descriptor, const struct stat *file) {
    struct stat stream;
    return fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev &&
           stream.st_ino == file->st_ino;
}

/* Only root may give a file away, and some file systems keep no modes: neither is a failure. */
static void inherit_permissions(int descriptor, const struct stat *earlier) {
    if (fchown(descriptor, earlier->st_uid, earlier->st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, earlier->st_gid);
    (void)fchmod(descriptor, earlier->st_mode & ACCESSPERMS);
}

/* A descriptor, or -1 with errno set. */
static int open_descriptor(PendingFile *file) {
    struct stat earlier;
    if (stat(file->path, &earlier) != 0)
        return errno == ENOENT && *file->path ? open_draft(file) : -1;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (is_behind(stream, &earlier))
            return fflush(stdout) == 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : -1;
    if (!S_ISREG(earlier.st_mode) || earlier.st_nlink == 0)
        return open(file->path, O_WRONLY | O_CLOEXEC);
    /* Renaming would replace a file that its owner has made read-only. */
    int descriptor = faccessat(AT_FDCWD, file->path, W_OK, AT_EACCESS) == 0 ? open_draft(file) : -1;
    if (descriptor >= 0)
        inherit_permissions(descriptor, &earlier);
    return descriptor;
}

hb_status output_open(OutputGroup *group, const char *path, Output *output, hb_error *error) {
    PendingFile *files = array_grow(group->files, group->file_count, sizeof *files);
    if (!files)
        return OUT_OF_MEMORY(error);
    group->files = files;
    PendingFile *file = &files[group->file_count++];
    *file = (PendingFile){.path = strdup(path)};
    int descriptor = file->path ? open_descriptor(file) : -1;
    if (descriptor < 0)
        return cannot_write(path, error);
    file->stream = fdopen(descriptor, "w");
    if (!file->stream) {
        hb_status status = cannot_write(path, error);
        close(descriptor);
        return status;
    }
    *output = (Output){.stream = file->stream, .name = file->path};
    return HB_OK;
}

/* Makes the folder that the first `size` bytes of `path` name, unless something has that name. */
static hb_status make_folder(OutputGroup *group, const char *path, size_t size, hb_error *error) {
    char **folders = array_grow(group->new_folders, group->new_folder_count, sizeof *folders);
    if (!folders)
        return OUT_OF_MEMORY(error);
    group->new_folders = folders;
    char *folder = strndup(path, size);
    if (!folder)
        return OUT_OF_MEMORY(error);
    if (mkdir(folder, ACCESSPERMS) == 0) {
        folders[group->new_folder_count++] = folder;
        return HB_OK;
    }
    hb_status status = HB_OK;
    if (errno != EEXIST)
        status = FAIL(error, "cannot make the folder %s: %s", folder, strerror(errno));
    free(folder);
    return status;
}

hb_status output_open_in(OutputGroup *group, const char *folder, const char *name, Output *output,
                         hb_error *error) {
    if (!*folder)
        return FAIL(error, "the name of the folder is empty");
    char *path = NULL;
    if (asprintf(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name) < 0)
        return OUT_OF_MEMORY(error);
    hb_status status = HB_OK;
    for (char *slash = strchr(path + 1, '/'); slash && !status; slash = strchr(slash + 1, '/'))
        status = make_folder(group, path, slash - path, error);
    if (!status)
        status = output_open(group, path, output, error);
    free(path);
    return status;
}

/* A full disk may show only at fsync. */
static hb_status save(const PendingFile *file, hb_error *error) {
    if (!file->stream)
        return FAIL(error, "a file of the results could not be opened");
    if (output_flush(&(Output){.stream = file->stream, .name = file->path}, error))
        return HB_ERROR;
    if (file->target && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        return cannot_write(file->path, error);
    return HB_OK;
}

static hb_status close_as_draft(PendingFile *file, hb_error *error) {
    if (file->target && !file->draft_exists) {
        char unnamed[64];
        snprintf(unnamed, sizeof unnamed, "%s/%d", OPEN_FILES, fileno(file->stream));
        if (linkat(AT_FDCWD, unnamed, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) != 0)
            return cannot_write(file->path, error);
        file->draft_exists = true;
    }
    int failed = fclose(file->stream);
    file->stream = NULL;
    return failed ? cannot_write(file->path, error) : HB_OK;
}

static hb_status replace_target(PendingFile *file, hb_error *error) {
    if (file->target && rename(file->draft, file->target) != 0)
        return cannot_write(file->path, error);
    file->draft_exists = false;
    return HB_OK;
}

/* Signals wait, so that Ctrl-C cannot leave some files new and others old. */
static hb_status put_in_place(OutputGroup *group, hb_error *error) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    hb_status status = HB_OK;
    for (int i = 0; i < group->file_count && !status; i++)
        status = close_as_draft(&group->files[i], error);
    for (int i = 0; i < group->file_count && !status; i++)
        status = replace_target(&group->files[i], error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

static void release(PendingFile *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->draft_exists)
        unlink(file->draft);
    free(file->path);
    free(file->target);
    free(file->draft);
}

hb_status output_finish(OutputGroup *group, hb_status status, hb_error *error) {
    for (int i = 0; i < group->file_count && !status; i++)
        status = save(&group->files[i], error);
    if (!status)
        status = put_in_place(group, error);
    for (int i = 0; i < group->file_count; i++)
        release(&group->files[i]);
    for (int i = group->new_folder_count - 1; i >= 0; i--) {
        if (status)
            rmdir(group->new_folders[i]);
        free(group->new_folders[i]);
    }
    free(group->files);
    free(group->new_folders);
    *group = (OutputGroup){0};
    return status;
}
