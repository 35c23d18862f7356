#include <unistd.h>

#include "cli/tables.h"
#include "report/report.h"

typedef struct {
    const char *folder;
    const char *out;
} ReportOptions;

enum { OPTION_OUT = 0x100 };

static const struct argp_option OPTIONS[] = {
    {"out", OPTION_OUT, "FILE.html", 0,
     "Write the page there (default: standard output, or DIR/report.html at a terminal)", 0},
    {0},
};

static const char DOC[] =
    "Make one web page, which works offline, about the analysis that 'hitblow analyze' wrote to "
    "DIR.\v"
    "Examples:\n"
    "  hitblow report results/birthday\n"
    "  hitblow report results/birthday --out birthday.html";

static error_t parse_option(int key, char *text, struct argp_state *state) {
    ReportOptions *options = state->input;
    switch (key) {
    case OPTION_OUT:
        options->out = parse_path(state, "--out", text);
        return 0;
    case ARGP_KEY_ARG:
        if (options->folder)
            argp_error(state, "a report is about one folder, so '%s' is one too many", text);
        options->folder = text;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the folder of an analysis, such as results/birthday");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static hb_status deliver(const ReportOptions *options, const Results *results, hb_error *error) {
    Output output = table_output(stdout, FORMAT_CSV);
    if (!options->out && !isatty(STDOUT_FILENO))
        return write_report(&output, results, error);

    OutputGroup group = {0};
    hb_status status = options->out
                           ? output_open(&group, options->out, &output, error)
                           : output_open_in(&group, options->folder, "report.html", &output, error);
    if (!status)
        status = write_report(&output, results, error);
    status = output_finish(&group, status, error);
    if (!status && !options->out)
        note("wrote %s/report.html", options->folder);
    return status;
}

hb_status command_report(int argc, char **argv, hb_error *error) {
    static const struct argp ARGP = {OPTIONS, parse_option, "DIR", DOC, NULL, NULL, NULL};
    ReportOptions options = {0};
    if (argp_parse(&ARGP, argc, argv, 0, NULL, &options))
        return OUT_OF_MEMORY(error);
    if (report_check_available(error))
        return HB_ERROR;

    Results results;
    Warnings warnings = {0};
    hb_status status = results_read(options.folder, &results, &warnings, error);
    note_warnings(&warnings);
    if (!status)
        status = deliver(&options, &results, error);
    results_clear(&results);
    return status;
}
