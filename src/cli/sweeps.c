#include "cli/sweeps.h"

#include <stdlib.h>

#include "cli/tables.h"
#include "files/output/path.h"
#include "library/batch/batch.h"
#include "report/sweep/sweep.h"

char *batch_table_in(const char *folder) {
    char *table = path_join(folder, BATCH_TABLE);
    if (table && file_has_content(table))
        return table;
    free(table);
    return NULL;
}

void note_jobs_left_out(const char *path, int count) {
    if (count)
        note("%s: left out %d job%s that gave no policy; see its columns status and message", path,
             count, plural(count));
}

bool holds_sweep(const char *path) {
    char *in_folder = batch_table_in(path);
    const bool is_folder = in_folder;
    free(in_folder);
    if (is_folder || !file_is_of_kind(path, &STRATEGIES_KIND))
        return is_folder;
    /* One that is damaged is taken for a sweep, so that the damage is named. */
    Table table;
    const bool holds =
        table_read(path, STRATEGIES_TABLE | OF_SEVERAL_GAMES, 0, &table, NULL, &(hb_error){0}) ||
        table.several_games || table.of_batch;
    table_clear(&table);
    return holds;
}

static hb_status write_page(const Table *table, const char *out, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = open_reserved(&group, out, &output, error);
    status = status ? status : write_sweep_report(&output, table, error);
    return output_finish(&group, status, error);
}

hb_status report_sweep(const char *path, const GameOptions *options, const char *out,
                       hb_error *error) {
    if (options->given)
        return FAIL(error, "the rows of %s name their own games, so give no options of a game",
                    path);
    char *in_folder = batch_table_in(path);
    const char *file = in_folder ? in_folder : path;
    Table table = {0};
    Warnings warnings = {0};
    hb_status status = reserve_input("the table", file, error);
    if (!status)
        status = table_read(file, STRATEGIES_TABLE | OF_SEVERAL_GAMES, 0, &table, &warnings, error);
    note_warnings(&warnings);
    if (!status)
        note_jobs_left_out(file, table.jobs_without_figures);
    status = status ? status : write_page(&table, out, error);
    table_clear(&table);
    free(in_folder);
    return status;
}
