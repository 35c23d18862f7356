#include "files/output/changeover.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files/output/output.h"
#include "files/output/path.h"

static const char HEADING[] = "hitblow-unfinished 1: these files may be from different analyses\n";

typedef struct {
    char name[NAME_MAX + 1];
    char draft[NAME_MAX + 1];
} Entry;

static FILE *open_note(int folder, const char *path, int flags, const char *mode) {
    const int descriptor = openat(folder, path, flags | O_NOFOLLOW | O_CLOEXEC, 0666);
    FILE *note = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (!note && descriptor >= 0)
        close(descriptor);
    return note;
}

static bool next_entry(FILE *note, Entry *entry) {
    return fscanf(note, "%255s %255s%*[^\n]", entry->name, entry->draft) == 2;
}

FILE *changeover_begin(int folder) {
    FILE *note = open_note(folder, CHANGEOVER_NOTE, O_WRONLY | O_CREAT | O_APPEND, "a");
    if (note)
        fputs(HEADING, note);
    return note;
}

void changeover_list(FILE *note, const char *path, const char *draft) {
    fprintf(note, "%s %s\n", path_last_name(path), draft ? path_last_name(draft) : "-");
}

bool changeover_end(int folder) {
    FILE *note = open_note(folder, CHANGEOVER_NOTE, O_RDONLY, "r");
    if (!note)
        return false;
    for (Entry entry; next_entry(note, &entry);)
        if (strncmp(entry.draft, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0)
            unlinkat(folder, path_last_name(entry.draft), 0);
    fclose(note);
    return unlinkat(folder, CHANGEOVER_NOTE, 0) == 0;
}

static hb_status check_beside(const char *path, hb_error *error) {
    char *note_path = path ? path_beside(path, CHANGEOVER_NOTE) : NULL;
    if (!note_path)
        return OUT_OF_MEMORY(error);
    FILE *note = open_note(AT_FDCWD, note_path, O_RDONLY, "r");
    hb_status status = HB_OK;
    for (Entry entry; note && !status && next_entry(note, &entry);)
        if (strcmp(entry.name, path_last_name(path)) == 0)
            status = FAIL(error,
                          "%s may be mixed with tables of another analysis: a run has not finished "
                          "replacing them (see %s). If it was killed, run 'hitblow analyze' again",
                          path, note_path);
    if (note)
        fclose(note);
    free(note_path);
    return status;
}

hb_status changeover_check(const char *path, hb_error *error) {
    char *target = path_follow_links(path);
    const bool failed = check_beside(path, error) || check_beside(target, error);
    free(target);
    return failed ? HB_ERROR : HB_OK;
}
