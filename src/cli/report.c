/* hitblow report: one web page about an analysis. */
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/tables.h"
#include "report/report.h"

static const char DOC[] =
    "Make one web page, which works offline, about the analysis that 'hitblow analyze' wrote to "
    "DIR.\v"
    "Examples:\n"
    "  hitblow report results/birthday\n"
    "  hitblow report results/birthday --out birthday.html";

static hb_status write_page(const Results *results, const char *out, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = output_open(&group, out, &output, error);
    if (!status)
        status = write_report(&output, results, error);
    return output_finish(&group, status, error);
}

static hb_status report_on(const char *folder, const char *out, hb_error *error) {
    if (claim_in(folder, RESULTS_FILES, claim_input, "a table", error))
        return HB_ERROR;
    Results results;
    Warnings warnings = {0};
    hb_status status = results_read(folder, &results, &warnings, error);
    note_warnings(&warnings);
    if (!status)
        status = confirm_inputs(error);
    if (!status)
        status = write_page(&results, out, error);
    results_clear(&results);
    return status;
}

static hb_status report_into_folder(const char *folder, hb_error *error) {
    char *out = path_join(folder, "report.html");
    hb_status status = out ? claim_output("the page", out, error) : OUT_OF_MEMORY(error);
    if (!status)
        status = report_on(folder, out, error);
    if (!status)
        note("wrote %s", out);
    free(out);
    return status;
}

hb_status command_report(int argc, char **argv, hb_error *error) {
    const char *folder = NULL;
    const char *out = NULL;
    const Option options[] = {
        output_option(
            "out", "FILE.html",
            "Write the page there (default: standard output, or DIR/report.html at a terminal)",
            &out),
        {0}};
    const Syntax syntax = {
        DOC, options,
        .operands = folder_operand("the folder of an analysis, such as results/birthday", &folder)};
    if (parse_arguments(syntax, argc, argv, error) || report_check_available(error))
        return HB_ERROR;
    if (!out && isatty(STDOUT_FILENO))
        return report_into_folder(folder, error);
    return report_on(folder, out ? out : "-", error);
}
