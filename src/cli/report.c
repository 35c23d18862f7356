/* hitblow report: one web page about an analysis. */
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/searching.h"
#include "cli/tables.h"
#include "report/report.h"

static const double USUAL_SECONDS = 10;

static const char DOC[] =
    "Make one web page, which works offline, about the analysis that 'hitblow analyze' wrote to "
    "DIR.\v"
    "To show where each strategy loses, it searches for at most 10 seconds, and in a large game "
    "not at all. --time-limit allows that search in any game.\n"
    "\n"
    "Examples:\n"
    "  hitblow report results/birthday\n"
    "  hitblow report results/birthday --out birthday.html\n"
    "  hitblow report results/dates --time-limit 600";

typedef struct {
    const char *folder;
    const char *out;
    Searching searching;
    bool patient; /* the user gave a time limit */
    bool ran_out;
} Request;

/* Running out of time still gives a page. */
static hb_status review(Request *request, const Results *results, Reviews *reviews,
                        hb_error *error) {
    Searching *searching = &request->searching;
    if (!reviews_are_in_reach(reviews, results, request->patient))
        return HB_OK;
    if (!request->patient)
        searching->options.stop.deadline = clock_now() + USUAL_SECONDS;
    hb_status status = searching_open(searching, results->game, error);
    if (!status)
        status = reviews_search(reviews, results, searching->analyser, error);
    status = searching_close(searching, status, error);
    if (status != HB_TIMEOUT || searching_was_interrupted(searching))
        return status;
    request->ran_out = true;
    reviews->left_out =
        "the search ran out of time: allow more with 'hitblow report --time-limit SECONDS'";
    return HB_OK;
}

static hb_status write_page(Request *request, const Results *results, hb_error *error) {
    Reviews reviews = reviews_start(results);
    OutputGroup group = {0};
    Output output;
    searching_catch_signals(&request->searching);
    hb_status status = open_reserved(&group, request->out, &output, error);
    if (!status)
        status = review(request, results, &reviews, error);
    if (!status)
        status = write_report(&output, results, &reviews, error);
    status = output_finish(&group, status, error);
    if (!status && reviews.left_out)
        note("the page leaves out where strategies lose, since %s", reviews.left_out);
    reviews_clear(&reviews);
    return status;
}

static hb_status report(Request *request, hb_error *error) {
    for (const char *const *name = RESULTS_FILES; *name; name++)
        if (reserve_input_in("a table", request->folder, *name, error))
            return HB_ERROR;
    Results results;
    Warnings warnings = {0};
    hb_status status = results_read(request->folder, &results, &warnings, error);
    note_warnings(&warnings);
    if (!status)
        status = confirm_inputs(error);
    if (!status)
        status = write_page(request, &results, error);
    results_clear(&results);
    return status;
}

static hb_status report_into_folder(Request *request, hb_error *error) {
    char *out = path_join(request->folder, "report.html");
    request->out = out;
    hb_status status =
        out ? reserve_output("--out", out, &REPORT_KIND, error) : OUT_OF_MEMORY(error);
    if (!status)
        status = report(request, error);
    if (!status)
        note("wrote %s", out);
    free(out);
    return status;
}

hb_status command_report(int argc, char **argv, hb_error *error) {
    Request request = {0};
    const Option options[] = {
        output_option(
            "out", "FILE.html",
            "Write the page there (default: standard output, or DIR/report.html at a terminal)",
            &request.out, &REPORT_KIND),
        {0}};
    const Syntax syntax = {
        DOC,
        options,
        {search_group(&request.searching)},
        folder_operand("the folder of an analysis, such as results/birthday", &request.folder)};
    if (parse_arguments(syntax, argc, argv, error) || report_check_available(error))
        return HB_ERROR;
    request.patient = request.searching.options.stop.deadline > 0;
    const bool beside_tables = !request.out && isatty(STDOUT_FILENO);
    request.out = request.out ? request.out : "-";
    const hb_status status = (beside_tables ? report_into_folder : report)(&request, error);
    /* `error` still explains the stop. */
    return !status && request.patient && request.ran_out ? HB_TIMEOUT : status;
}
