/* hitblow report: one web page about an analysis. */
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/searching.h"
#include "cli/sweeps.h"
#include "cli/tables.h"
#include "files/output/path.h"
#include "files/tables/game_difference.h"
#include "files/tables/read/load_policy.h"
#include "page/page.h"
#include "report/report.h"

static const double USUAL_SECONDS = 10;

static const char DOC[] =
    "Make one web page, which works offline, about the analysis that 'hitblow analyze' wrote to "
    "a folder, about one policy, or about a batch or any table of several games.\v"
    "To show where each strategy loses, it searches for at most 10 seconds, and in a large game "
    "not at all. --time-limit allows that search in any game. --alphabet gives the symbols other "
    "names.\n\n" POLICY_FORMS_HELP "\n"
    "\n"
    "Examples:\n"
    "  hitblow report results/birthday\n"
    "  hitblow report results/birthday --out birthday.html\n"
    "  hitblow report sweep --out sweep.html\n"
    "  hitblow report mastermind.csv --alphabet rgbyow\n"
    "  hitblow report results/dates --time-limit 600";

typedef struct {
    const char *path;
    bool is_folder;
    GameOptions game;
    const char *out;
    Searching searching;
    bool patient; /* the user gave a time limit */
    bool ran_out;
} Arguments;

/* Running out of time still gives a page. */
static hb_status review(Arguments *arguments, const Results *results, Reviews *reviews,
                        hb_error *error) {
    Searching *searching = &arguments->searching;
    if (!reviews_are_in_reach(reviews, results, arguments->patient))
        return HB_OK;
    if (!arguments->patient)
        searching->options.stop.deadline = clock_now() + USUAL_SECONDS;
    hb_status status = searching_open(searching, results->game, error);
    if (!status)
        status = reviews_search(reviews, results, searching->analyser, error);
    status = searching_close(searching, status, error);
    if (status != HB_TIMEOUT || searching_was_interrupted(searching))
        return status;
    arguments->ran_out = true;
    reviews->left_out =
        "the search ran out of time: allow more with 'hitblow report --time-limit SECONDS'";
    return HB_OK;
}

static hb_status write_page(Arguments *arguments, const Results *results, hb_error *error) {
    Reviews reviews = reviews_start(results);
    OutputGroup group = {0};
    Output output;
    searching_catch_signals(&arguments->searching);
    hb_status status = open_reserved(&group, arguments->out, &output, error);
    if (!status)
        status = review(arguments, results, &reviews, error);
    if (!status)
        status = write_report(&output, results, &reviews, PAGE_MODULE, error);
    status = output_finish(&group, status, error);
    if (!status && reviews.left_out)
        note("the page leaves out where strategies lose, since %s", reviews.left_out);
    reviews_clear(&reviews);
    return status;
}

/* The options may rename the symbols, or supply the list of guesses. Any other would change the
 * game, for which the figures would not hold. */
static hb_status follow_options(const Arguments *arguments, Results *results, hb_error *error) {
    char *path = path_join(arguments->path, "policy.csv");
    Game *game = NULL;
    Policy *policy = NULL;
    bool knows_guesses = false;
    hb_status status =
        path ? load_policy_to_show(&arguments->game, path, &game, &policy, &knows_guesses, error)
             : OUT_OF_MEMORY(error);
    free(path);
    policy_free(policy);
    if (status)
        return HB_ERROR;
    const GameDifference differs =
        game_difference(&results->strategies.game, &game->name, ALPHABET_ASPECT);
    if (differs.aspect)
        status = FAIL(error,
                      "%s has %s, but the options give %s: its figures hold only for its own game, "
                      "so name a policy in it",
                      arguments->path, differs.one, differs.other);
    results->game->name.alphabet = game->name.alphabet;
    game_free(knows_guesses ? results->game : game);
    results->game = knows_guesses ? game : results->game;
    results->knows_guesses |= knows_guesses;
    return status;
}

static hb_status read_folder(const Arguments *arguments, Results *results, hb_error *error) {
    for (const char *const *name = RESULTS_FILES; *name; name++)
        if (reserve_input_in("a table", arguments->path, *name, error))
            return HB_ERROR;
    Warnings warnings = {0};
    const hb_status status = results_read(arguments->path, results, &warnings, error);
    note_warnings(&warnings);
    return status || !arguments->game.given ? status : follow_options(arguments, results, error);
}

static hb_status read_lone_policy(const Arguments *arguments, Results *results, hb_error *error) {
    Game *game = NULL;
    Policy *policy = NULL;
    bool knows_guesses = false;
    if (reserve_input("the policy", arguments->path, error))
        return HB_ERROR;
    const hb_status status = load_policy_to_show(&arguments->game, arguments->path, &game, &policy,
                                                 &knows_guesses, error);
    return status ? status : results_of_policy(game, policy, knows_guesses, results, error);
}

static hb_status report(Arguments *arguments, hb_error *error) {
    if (holds_sweep(arguments->path))
        return report_sweep(arguments->path, &arguments->game, arguments->out, error);
    Results results = {0};
    hb_status status =
        (arguments->is_folder ? read_folder : read_lone_policy)(arguments, &results, error);
    if (!status)
        status = confirm_inputs(error);
    if (!status)
        status = write_page(arguments, &results, error);
    results_clear(&results);
    return status;
}

/* report.html in a folder, or mine.html beside mine.csv. NULL if out of memory. */
static char *page_beside(const Arguments *arguments) {
    const char *path = arguments->path;
    const char *dot = strrchr(path_last_name(path), '.');
    char *out = NULL;
    if (arguments->is_folder)
        return path_join(path, "report.html");
    return asprintf(&out, "%.*s.html", (int)(dot ? dot - path : INT_MAX), path) < 0 ? NULL : out;
}

static hb_status report_beside_input(Arguments *arguments, hb_error *error) {
    char *out = page_beside(arguments);
    arguments->out = out;
    hb_status status =
        out ? reserve_output("--out", out, &REPORT_KIND, error) : OUT_OF_MEMORY(error);
    if (!status)
        status = report(arguments, error);
    if (!status)
        note("wrote %s", out);
    free(out);
    return status;
}

hb_status command_report(int argc, char **argv, hb_error *error) {
    Arguments arguments = {0};
    const Option options[] = {
        output_option(
            "out", "FILE.html",
            "Write the page there (default: standard output, or at a terminal beside the input)",
            &arguments.out, &REPORT_KIND),
        {0}};
    const Syntax syntax = {
        DOC,
        options,
        {game_group(&arguments.game), search_group(&arguments.searching)},
        folder_or_file_operand("the folder of an analysis, such as results/birthday, or a policy",
                               &arguments.path)};
    if (parse_arguments(syntax, argc, argv, error) || report_check_available(error))
        return HB_ERROR;
    struct stat about;
    arguments.is_folder = stat(arguments.path, &about) == 0 && S_ISDIR(about.st_mode);
    arguments.patient = arguments.searching.options.stop.deadline > 0;
    const bool beside_tables = !arguments.out && isatty(STDOUT_FILENO);
    arguments.out = arguments.out ? arguments.out : "-";
    const hb_status status = (beside_tables ? report_beside_input : report)(&arguments, error);
    /* `error` still explains the stop. */
    return !status && arguments.patient && arguments.ran_out ? HB_TIMEOUT : status;
}
