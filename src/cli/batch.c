/* hitblow batch: many runs of `policy`, into one table. */
#include "library/batch/batch.h"

#include <stdlib.h>
#include <string.h>

#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/tables.h"
#include "engine/system/array.h"
#include "library/result.h"

static const char DOC[] =
    "Run 'hitblow policy' for each combination of the options, or for each row of a file of jobs. "
    "DIR/batch.csv gets a row for each job, and DIR/policies its policy.\v"
    "An option marked with ... takes a list between commas, and for numbers also ranges. The "
    "headings of a file of jobs are the options' names, and an empty cell takes the command line's "
    "value. --time-limit is for each job; --threads and --memory are for the whole batch. The same "
    "command again keeps the finished rows, and goes on with the others.\n"
    "\n"
    "Examples:\n"
    "  hitblow batch --game mastermind --length 3,4 --symbols 3-7 \\\n"
    "      --strategy optimal-average,entropy --out sweep\n"
    "  hitblow batch --strategy random-possible --seed 1-100 --out random\n"
    "  hitblow batch --jobs jobs.csv --time-limit 600 --out night";

/* The options go to the library as text, since it reads their lists. */
typedef struct {
    hb_setting *items; /* with room for one from each argument */
    int count;
    char value_names[MAX_OPTION_GROUPS][MAX_OPTIONS][32];
} Settings;

static hb_status take_setting(const Option *option, const char *text, hb_error *error) {
    (void)error;
    Settings *settings = option->target;
    settings->items[settings->count++] = (hb_setting){option->name, text};
    return HB_OK;
}

static OptionGroup settings_group(Settings *settings, int place, const char *heading,
                                  Purpose purpose) {
    OptionGroup group = {.heading = heading};
    int count = 0;
    for (const OptionForm *form = OPTIONS; form->name; form++) {
        if (!(form->purposes & purpose) || !batch_takes(form))
            continue;
        Option option = custom_option(form->name, form->value, form->help, take_setting, settings);
        option.type = form->type;
        if (form->takes_list) {
            char *name = settings->value_names[place][count++];
            snprintf(name, sizeof **settings->value_names, "%s,...", form->value);
            option.value = name;
        }
        group_add(&group, option);
    }
    return group;
}

static bool show_progress(const hb_progress *report, void *progress) {
    progress_line(progress, report->stage);
    return true;
}

static hb_status run(const hb_batch_options *options, TableFormat format, Batch **batch,
                     hb_error *error) {
    if (batch_prepare(options, COMMAND_LISTENER, batch, error) ||
        reserve_output_in("--out", options->out, BATCH_TABLE, NULL, error))
        return HB_ERROR;
    interrupt_leave_to_search();
    const hb_status status = batch_run(*batch, interrupt_catch(), error);
    progress_clear(options->context);
    const Output screen = table_output(stdout, format);
    if (status || batch_write(*batch, &screen, error))
        return HB_ERROR;
    const int count = batch_job_count(*batch);
    const int kept = batch_kept_count(*batch);
    char earlier[64] = "";
    if (kept)
        snprintf(earlier, sizeof earlier, ", %d of them from an earlier run", kept);
    note("%s%s" BATCH_TABLE " has %d row%s%s", options->out,
         strchr(options->out, '\0')[-1] == '/' ? "" : "/", count, plural(count), earlier);
    return batch_verdict(*batch, error);
}

hb_status command_batch(int argc, char **argv, hb_error *error) {
    Settings settings = {.items = calloc(argc + 1, sizeof(hb_setting))};
    if (!settings.items)
        return OUT_OF_MEMORY(error);
    Progress progress = {0};
    hb_batch_options wanted = {.settings = settings.items, .context = &progress};
    TableFormat format = FORMAT_AUTOMATIC;
    bool shows_progress = progress_has_terminal();
    Option out = output_folder_option("out", "Keep the table, the policies and checkpoints there",
                                      &wanted.out);
    out.writes = false; /* it replaces none of the user's files, so it has no --force */
    const Option options[] = {
        out,
        text_option("jobs", "FILE.csv", "Take a job from each row", &wanted.jobs_file),
        format_option(&format),
        flag_option("progress", "Show progress even when not at a terminal", &shows_progress),
        {0}};
    const Syntax syntax = {
        DOC, options,
        .groups = {settings_group(&settings, 0, "Choosing games:", FOR_GAME),
                   settings_group(&settings, 1, "Choosing policies:", FOR_POLICY),
                   settings_group(&settings, 2, "Searching:", FOR_SEARCH)}};
    Batch *batch = NULL;
    hb_status status = parse_arguments(syntax, argc, argv, error);
    wanted.progress = shows_progress ? show_progress : NULL;
    status = status ? status : run(&wanted, format, &batch, error);
    result_free(batch);
    free(settings.items);
    return status;
}
