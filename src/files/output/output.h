/* Files that appear whole or not at all. */
#pragma once

#include "engine/system/stream.h"

#define DRAFT_PREFIX ".hitblow-"

/* Files that replace their earlier versions together, once all are written. Starts zeroed:
 *
 *     OutputGroup group = {0};
 *     Output output;
 *     hb_status status = output_open(&group, path, &output, error);
 *     if (!status)
 *         status = write_policy(&output, policy, error);
 *     return output_finish(&group, status, error);
 */
typedef struct {
    struct PendingFile *files;
    int file_count;
    char **new_folders;
    int new_folder_count;
    struct TakenFolder *taken;
} OutputGroup;

/* Nothing shows at `path` before `output_finish`, so open early: a path that cannot be written is
 * then refused before the work. Symbolic links are followed and permissions kept. A device, a pipe
 * or standard output, which is "-", cannot be replaced, and is written directly. */
hb_status output_open(OutputGroup *group, const char *path, Output *output, hb_error *error);

/* The same for `folder`/`name`, making the folder and its parents where they are missing. */
hb_status output_open_in(OutputGroup *group, const char *folder, const char *name, Output *output,
                         hb_error *error);

/* Whether there is a file at `path` that opening it so would replace. */
bool output_replaces(const char *path);

/* Makes the folder and its parents where they are missing. */
hb_status output_make_folder(OutputGroup *group, const char *folder, hb_error *error);

/* The same, for a folder whose files must change together: it keeps other such groups out, and
 * `output_finish` leaves a note there for as long as old and new files mix (see changeover.h). */
hb_status output_take_folder(OutputGroup *group, const char *folder, hb_error *error);

/* Has `output_finish` remove a file that would not belong with the new ones. */
hb_status output_remove(OutputGroup *group, const char *path, hb_error *error);

/* If `status` is HB_OK and every file reached the disk, puts them all in place, to outlast a power
 * cut. Otherwise leaves nothing behind, new folders included. Closes the streams. Returns `status`,
 * or a new failure. */
hb_status output_finish(OutputGroup *group, hb_status status, hb_error *error);
