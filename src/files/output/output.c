#include "files/output/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/system/array.h"
#include "engine/system/system.h"
#include "files/output/changeover.h"
#include "files/output/path.h"

enum { ALL_PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO };

static const char OPEN_FILES[] = "/proc/self/fd";

typedef struct PendingFile {
    FILE *stream;
    char *path;   /* as the user gave it */
    char *target; /* the file to replace, links followed; NULL if written directly */
    char *draft;  /* a name beside the target, for the new content until it is complete */
    bool draft_exists;
    bool unwanted; /* it is to be removed, and has only its `path` */
} PendingFile;

typedef struct TakenFolder {
    int descriptor; /* which holds the lock */
    char path[];
} TakenFolder;

static char *draft_name(const char *target) {
    uint64_t random = 0;
    if (getrandom(&random, sizeof random, 0) < 0)
        return NULL;
    char name[32];
    snprintf(name, sizeof name, DRAFT_PREFIX "%016" PRIx64, random);
    return path_beside(target, name);
}

/* Where the file system allows it, the draft has no name until it is complete, so that not even
 * SIGKILL leaves it behind. */
static int open_draft(PendingFile *file) {
    file->target = path_follow_links(file->path);
    file->draft = file->target ? draft_name(file->target) : NULL;
    char *folder = file->draft ? path_beside(file->target, ".") : NULL;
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
    (void)fchmod(descriptor, earlier->st_mode & ALL_PERMISSIONS);
}

static int share_stream(int stream) {
    return fflush(stdout) == 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : -1;
}

bool output_replaces(const char *path) {
    struct stat earlier;
    return !path_is_dash(path) && stat(path, &earlier) == 0 && S_ISREG(earlier.st_mode) &&
           earlier.st_nlink > 0 && !is_behind(STDOUT_FILENO, &earlier) &&
           !is_behind(STDERR_FILENO, &earlier);
}

/* A descriptor, or -1 with errno set. */
static int open_descriptor(PendingFile *file, const char *path) {
    if (path_is_dash(path))
        return share_stream(STDOUT_FILENO);
    struct stat earlier;
    if (stat(file->path, &earlier) != 0)
        return errno == ENOENT && *file->path ? open_draft(file) : -1;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (is_behind(stream, &earlier))
            return share_stream(stream);
    if (!output_replaces(path))
        return open(file->path, O_WRONLY | O_CLOEXEC);
    /* Renaming would replace a file that its owner has made read-only. */
    int descriptor = faccessat(AT_FDCWD, file->path, W_OK, AT_EACCESS) == 0 ? open_draft(file) : -1;
    if (descriptor >= 0)
        inherit_permissions(descriptor, &earlier);
    return descriptor;
}

/* NULL if out of memory. */
static PendingFile *add_file(OutputGroup *group, const char *path) {
    PendingFile *files = array_grow(group->files, group->file_count, sizeof *files);
    if (!files)
        return NULL;
    group->files = files;
    PendingFile *file = &files[group->file_count++];
    *file = (PendingFile){.path = strdup(path)};
    return file->path ? file : NULL;
}

hb_status output_remove(OutputGroup *group, const char *path, hb_error *error) {
    PendingFile *file = add_file(group, path);
    if (!file)
        return OUT_OF_MEMORY(error);
    file->unwanted = true;
    return HB_OK;
}

hb_status output_open(OutputGroup *group, const char *path, Output *output, hb_error *error) {
    PendingFile *file = add_file(group, path_is_dash(path) ? "to standard output" : path);
    if (!file)
        return OUT_OF_MEMORY(error);
    int descriptor = open_descriptor(file, path);
    if (descriptor < 0)
        return cannot_write(file->path, error);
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
    if (mkdir(folder, ALL_PERMISSIONS) == 0) {
        folders[group->new_folder_count++] = folder;
        return HB_OK;
    }
    hb_status status = HB_OK;
    if (errno != EEXIST)
        status = FAIL(error, "cannot make the folder %s: %s", folder, strerror(errno));
    free(folder);
    return status;
}

hb_status output_make_folder(OutputGroup *group, const char *folder, hb_error *error) {
    if (!*folder)
        return FAIL(error, "the name of the folder is empty");
    for (size_t size = 1; folder[size - 1]; size++)
        if ((folder[size] == '/' || !folder[size]) && make_folder(group, folder, size, error))
            return HB_ERROR;
    return HB_OK;
}

hb_status output_open_in(OutputGroup *group, const char *folder, const char *name, Output *output,
                         hb_error *error) {
    if (output_make_folder(group, folder, error))
        return HB_ERROR;
    char *path = path_join(folder, name);
    hb_status status = path ? output_open(group, path, output, error) : OUT_OF_MEMORY(error);
    free(path);
    return status;
}

static void forget_new_folders(OutputGroup *group) {
    while (group->new_folder_count > 0)
        free(group->new_folders[--group->new_folder_count]);
}

hb_status output_take_folder(OutputGroup *group, const char *folder, hb_error *error) {
    if (output_make_folder(group, folder, error))
        return HB_ERROR;
    TakenFolder *taken = group->taken = malloc(sizeof *taken + strlen(folder) + 1);
    if (!taken)
        return OUT_OF_MEMORY(error);
    memcpy(taken->path, folder, strlen(folder) + 1);
    taken->descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (taken->descriptor < 0)
        return cannot_write(folder, error);
    /* A file system without locks is no reason to refuse the work. */
    if (flock(taken->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return HB_OK;
    forget_new_folders(group); /* the other run needs them */
    return FAIL(error, "another run is writing to %s: wait for it, or choose another folder",
                folder);
}

/* Some file systems cannot sync. */
static bool sync_file(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL;
}

/* A new name outlasts a power cut only once its folder is synced. */
static hb_status sync_name(const char *path, hb_error *error) {
    char *folder = path_beside(path, ".");
    const int descriptor = folder ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    free(folder);
    if (descriptor < 0) /* a folder may be writable and yet not readable */
        return errno == EACCES ? HB_OK : cannot_write(path, error);
    hb_status status = sync_file(descriptor) ? HB_OK : cannot_write(path, error);
    close(descriptor);
    return status;
}

/* A full disk may show only at fsync. */
static hb_status save(const PendingFile *file, hb_error *error) {
    if (!file->stream)
        return file->unwanted ? HB_OK : FAIL(error, "a file of the results could not be opened");
    if (output_flush(&(Output){.stream = file->stream, .name = file->path}, error))
        return HB_ERROR;
    if (file->target && !sync_file(fileno(file->stream)))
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
    int failed = file->stream && fclose(file->stream);
    file->stream = NULL;
    return failed ? cannot_write(file->path, error) : HB_OK;
}

static hb_status replace_target(PendingFile *file, hb_error *error) {
    if (file->target && rename(file->draft, file->target) != 0)
        return cannot_write(file->path, error);
    file->draft_exists = false;
    return HB_OK;
}

/* Removals come first, so that whoever mends a killed changeover need not know of them. */
static hb_status replace_all(OutputGroup *group, hb_error *error) {
    for (int i = 0; i < group->file_count; i++)
        if (group->files[i].unwanted && unlink(group->files[i].path) != 0 && errno != ENOENT)
            return FAIL(error, "cannot remove %s: %s", group->files[i].path, strerror(errno));
    hb_status status = HB_OK;
    for (int i = 0; i < group->file_count && !status; i++)
        status = replace_target(&group->files[i], error);
    for (int i = 0; i < group->file_count && !status; i++)
        status = group->files[i].target ? sync_name(group->files[i].target, error) : HB_OK;
    for (int i = 0; i < group->new_folder_count && !status; i++)
        status = sync_name(group->new_folders[i], error);
    return status;
}

static hb_status leave_note(const OutputGroup *group, hb_error *error) {
    FILE *note = changeover_begin(group->taken->descriptor);
    if (!note)
        return cannot_write(group->taken->path, error);
    for (int i = 0; i < group->file_count; i++)
        changeover_list(note, group->files[i].path, group->files[i].draft);
    const bool saved =
        fflush(note) == 0 && sync_file(fileno(note)) && sync_file(group->taken->descriptor);
    hb_status status = saved ? HB_OK : cannot_write(group->taken->path, error);
    fclose(note);
    return status;
}

static hb_status put_in_place(OutputGroup *group, hb_error *error) {
    const TakenFolder *taken = group->taken;
    bool mixed = taken && faccessat(taken->descriptor, CHANGEOVER_NOTE, F_OK, 0) == 0;
    hb_status status = taken ? leave_note(group, error) : HB_OK;
    for (int i = 0; i < group->file_count && !status; i++)
        status = close_as_draft(&group->files[i], error);
    if (!status) {
        status = replace_all(group, error);
        mixed = status != HB_OK;
    }
    if (!taken || mixed)
        return status;
    const bool ended = changeover_end(taken->descriptor) && sync_file(taken->descriptor);
    return status || ended ? status : cannot_write(taken->path, error);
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
    /* Signals wait, so that Ctrl-C cannot leave some files new and others old. */
    const sigset_t before = signals_block();
    if (!status)
        status = put_in_place(group, error);
    for (int i = 0; i < group->file_count; i++)
        release(&group->files[i]);
    for (int i = group->new_folder_count - 1; i >= 0 && status; i--)
        rmdir(group->new_folders[i]);
    signals_restore(&before);
    forget_new_folders(group);
    if (group->taken && group->taken->descriptor >= 0)
        close(group->taken->descriptor);
    free(group->taken);
    free(group->files);
    free(group->new_folders);
    *group = (OutputGroup){0};
    return status;
}
