#include "cli/analyze/folder.h"

#include <limits.h>

#include "cli/tables.h"
#include "files/output/changeover.h"
#include "files/tables/game_difference.h"
#include "files/tables/read/table_read.h"

static const struct {
    const char *name;
    const char *purpose;
    const FileKind *kind;
    bool on_request;
} FILES[FILE_COUNT] = {
    [FIRST_GUESSES] = {"first_guesses.csv", "the openings, best first", &FIRST_GUESSES_KIND, false},
    [STRATEGIES] = {"strategies.csv", "the optima beside the heuristics", &STRATEGIES_KIND, false},
    [POLICY] = {"policy.csv", "how to play for the best worst case", &POLICY_KIND, false},
    [AVERAGE_POLICY] = {"policy_average.csv", "how to play for the best average", &POLICY_KIND,
                        false},
    [HEURISTICS] = {"heuristics.csv", "each heuristic after each opening", &HEURISTICS_KIND, true},
    [FOLLOW_UPS] = {"follow_ups.csv", "the best second guess after each opening and reply",
                    &FOLLOW_UPS_KIND, false},
    [ALL_FOLLOW_UPS] = {"all_follow_ups.csv", "every second guess that tells something",
                        &FOLLOW_UPS_KIND, true},
};

typedef struct {
    char text[PATH_MAX];
} Path;

static Path path_of(const Folder *folder, int file) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder->path, FILES[file].name);
    return path;
}

static bool is_written(const Folder *folder, int file) {
    return !FILES[file].on_request || folder->asked_for[file];
}

static bool has_same_openings(const Openings *earlier, const Game *game,
                              const OpeningsRequest *request) {
    const Code *firsts = request->firsts ? request->firsts : game->guesses;
    int count = request->firsts ? request->first_count : game->guess_count;
    for (int i = 0; i < earlier->count; i++)
        if (code_find(firsts, count, earlier->rows[i].guess) < 0)
            return false;
    const long long covered = request->firsts ? earlier->count : openings_covered(earlier);
    return !earlier->pairs && earlier->classes == request->classes && covered == count;
}

/* Whether the file holds anything that this analysis would not write again, and if so, what. */
static bool holds_other_results(const char *path, const Game *game, const OpeningsRequest *request,
                                hb_error *what) {
    if (!file_has_content(path))
        return false;
    Table table = {0};
    bool other = true;
    if (table_read(path, ANY_TABLE, 0, &table, NULL, what))
        error_describe(what, "a table that can no longer be read");
    else if (!game_name_equal(&table.game, &game->name))
        error_describe(what, "results of another game (with %s, not %s)",
                       game_difference(&table.game, &game->name, NO_ASPECT).one,
                       game_difference(&table.game, &game->name, NO_ASPECT).other);
    else if (table.kind == FIRST_GUESSES_TABLE &&
             !has_same_openings(&table.openings, game, request))
        error_describe(what, "results for another set of openings");
    else
        other = false;
    table_clear(&table);
    return other;
}

static hb_status check_earlier_results(const Folder *folder, const Game *game,
                                       const OpeningsRequest *request, bool *are_others,
                                       hb_error *error) {
    /* The follow-ups are large, and tell nothing that the first guesses do not. */
    for (int file = 0; file < FOLLOW_UPS && !*are_others; file++) {
        Path path = path_of(folder, file);
        hb_error what;
        *are_others =
            is_written(folder, file) && holds_other_results(path.text, game, request, &what);
        if (*are_others && !outputs_are_forced())
            return FAIL(error, "%s holds %s: give another --out, or --force to replace it",
                        path.text, what.message);
    }
    return HB_OK;
}

/* A file of the user's own may have one of these names, and stays. */
static hb_status remove_leftovers(Folder *folder, hb_error *error) {
    for (int file = 0; file < FILE_COUNT; file++) {
        const Path path = path_of(folder, file);
        folder->removed[file] =
            !is_written(folder, file) && file_is_of_kind(path.text, FILES[file].kind);
        if (folder->removed[file] && (reserve_output("--out", path.text, FILES[file].kind, error) ||
                                      output_remove(&folder->group, path.text, error)))
            return HB_ERROR;
    }
    return HB_OK;
}

static hb_status reserve_files(const Folder *folder, hb_error *error) {
    for (int file = 0; file < FILE_COUNT; file++)
        if (is_written(folder, file) &&
            reserve_output_in("--out", folder->path, FILES[file].name, FILES[file].kind, error))
            return HB_ERROR;
    return reserve_output_in("--out", folder->path, CHANGEOVER_NOTE, &CHANGEOVER_KIND, error);
}

hb_status folder_open(Folder *folder, const Game *game, const OpeningsRequest *request,
                      hb_error *error) {
    snprintf(folder->default_path, sizeof folder->default_path, "results/%s", game->name.secrets);
    folder->path = folder->path ? folder->path : folder->default_path;
    bool are_others = false;
    if (reserve_files(folder, error) || output_take_folder(&folder->group, folder->path, error) ||
        confirm_outputs(error) ||
        check_earlier_results(folder, game, request, &are_others, error) ||
        (are_others && remove_leftovers(folder, error)))
        return HB_ERROR;
    for (int file = 0; file < FILE_COUNT; file++)
        if (is_written(folder, file) &&
            output_open_in(&folder->group, folder->path, FILES[file].name, &folder->files[file],
                           error))
            return HB_ERROR;
    return HB_OK;
}

hb_status folder_write(const Folder *folder, const Rows *rows, hb_error *error) {
    for (int file = 0; file < ALL_FOLLOW_UPS; file++) {
        Output output = folder->files[file];
        output.threads = rows->threads;
        if (is_written(folder, file) && rows_write(rows, file, &output, error))
            return HB_ERROR;
    }
    return HB_OK;
}

hb_status folder_finish(Folder *folder, hb_status status, hb_error *error) {
    status = output_finish(&folder->group, status, error);
    for (int file = 0; file < FILE_COUNT && !status; file++)
        if (folder->removed[file])
            note("removed %s, which belonged to the replaced results", path_of(folder, file).text);
    return status;
}

void folder_print(FILE *out, const Folder *folder) {
    fprintf(out, "\nWritten to %s:\n", folder->path);
    for (int file = 0; file < FILE_COUNT; file++)
        if (is_written(folder, file))
            fprintf(out, "  %-20s %s\n", FILES[file].name, FILES[file].purpose);
}
