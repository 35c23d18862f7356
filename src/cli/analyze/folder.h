/* The folder of tables that `analyze` writes. */
#pragma once

#include "files/output/output.h"
#include "library/rows.h"

/* The files are the tables of an analysis, and after those one that is written as it is searched.
 */
enum { ALL_FOLLOW_UPS = FOLLOW_UPS + 1, FILE_COUNT };

/* Starts zeroed, but for the first two members. */
typedef struct {
    const char *path;           /* NULL for results/GAME */
    bool asked_for[FILE_COUNT]; /* of the tables that are written only on request */
    bool removed[FILE_COUNT]; /* of those too: it belongs to results that this analysis replaces */
    char default_path[sizeof "results/" + NAME_SIZE];
    OutputGroup group;
    Output files[FILE_COUNT];
} Folder;

/* Refuses, before any search, a folder that cannot be written or that would lose other results. */
hb_status folder_open(Folder *folder, const Game *game, const OpeningsRequest *request,
                      hb_error *error);

/* All but ALL_FOLLOW_UPS. */
hb_status folder_write(const Folder *folder, const Rows *rows, hb_error *error);

/* Puts the tables in place if `status` is HB_OK, and otherwise leaves the folder as it was. */
hb_status folder_finish(Folder *folder, hb_status status, hb_error *error);

/* Says what each file is for. */
void folder_print(FILE *out, const Folder *folder);
