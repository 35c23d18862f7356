/* The folder of tables that `analyze` writes. */
#pragma once

#include "engine/analyser/findings.h"
#include "files/output/output.h"

typedef enum {
    FIRST_GUESSES_FILE,
    STRATEGIES_FILE,
    POLICY_FILE,
    AVERAGE_POLICY_FILE,
    HEURISTICS_FILE,
    FOLLOW_UPS_FILE,
    ALL_FOLLOW_UPS_FILE,
    FILE_COUNT
} ResultFile;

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

/* All but ALL_FOLLOW_UPS_FILE, which is written as it is searched. */
hb_status folder_write(const Folder *folder, const Game *game, const Findings *findings,
                       hb_error *error);

/* Puts the tables in place if `status` is HB_OK, and otherwise leaves the folder as it was. */
hb_status folder_finish(Folder *folder, hb_status status, hb_error *error);

/* Says what each file is for. */
void folder_print(FILE *out, const Folder *folder);
