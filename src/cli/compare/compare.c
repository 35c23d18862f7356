/* hitblow compare: results side by side, best first. */
#include <limits.h>
#include <string.h>

#include "base/array.h"
#include "cli/compare/charts.h"
#include "cli/tables.h"
#include "format/grid.h"

typedef struct {
    TableFormat format;
    bool by_total;
    int top;
    char **paths;
    int path_count;
} Arguments;

enum { BY = 0x100, TOP, DEFAULT_TOP = 10 };

static const struct argp_option OPTIONS[] = {
    {"by", BY, "worst|total", 0, "What to order by first (default worst)", 0},
    {"top", TOP, "N", 0, "Show the best N of each table of first guesses (default 10)", 0},
    {0},
};

static const char DOC[] =
    "Set policies, strategies and first guesses of one game side by side, best first. A folder "
    "means its strategies.csv.\v"
    "extra_queries is the total less the least total shown. A terminal also gets a histogram of "
    "depths for each row and, for two policies, the secrets where each wins.\n"
    "\n"
    "Examples:\n"
    "  hitblow compare results/birthday\n"
    "  hitblow compare results/birthday/policy.csv mine.csv\n"
    "  hitblow compare results/birthday/*.csv --by total --top 3";

static error_t parse_option(int key, char *text, struct argp_state *state) {
    Arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->format;
        return 0;
    case BY:
        arguments->by_total = strcmp(text, "total") == 0;
        if (!arguments->by_total && strcmp(text, "worst") != 0)
            argp_error(state, "--by takes worst or total, not '%s'", text);
        return 0;
    case TOP:
        arguments->top = parse_integer(state, "--top", text, 0, INT_MAX);
        return 0;
    case ARGP_KEY_ARGS:
        arguments->paths = state->argv + state->next;
        arguments->path_count = state->argc - state->next;
        for (int i = 0; i < arguments->path_count; i++)
            parse_path(state, "PATH", arguments->paths[i]);
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "give the files or folders to compare");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const char *const HEADINGS[] = {"name", "worst", "total", "average", "extra_queries"};

typedef struct {
    const Comparison *comparison;
    Total least_total;
} Standings;

static Cell standing_cell(const void *source, int row, int column) {
    if (row == HEADER_ROW)
        return text_cell(HEADINGS[column]);
    const Standings *standings = source;
    const Entry *entry = &standings->comparison->entries[row];
    const Cell cells[] = {text_cell(entry->name), number_cell(entry->worst),
                          number_cell(entry->total),
                          average_cell(entry->total, standings->comparison->secrets),
                          number_cell(entry->total - standings->least_total)};
    return cells[column];
}

static hb_status show(const Output *output, const Comparison *comparison, hb_error *error) {
    Standings standings = {comparison, LLONG_MAX};
    for (int i = 0; i < comparison->count; i++)
        if (comparison->entries[i].total < standings.least_total)
            standings.least_total = comparison->entries[i].total;
    Grid grid = {standing_cell, &standings, comparison->count, COUNT_OF(HEADINGS), 0};
    if (grid_write(output, &grid, error))
        return HB_ERROR;
    if (!output->aligned)
        return HB_OK;
    show_histograms(output, comparison);
    return show_wins(output, comparison, error) ? HB_ERROR : output_flush(output, error);
}

hb_status command_compare(int argc, char **argv, hb_error *error) {
    const struct argp_child children[] = {{.argp = &FORMAT_ARGP}, {0}};
    const struct argp argp = {OPTIONS, parse_option, "PATH...", DOC, children, NULL, NULL};
    Arguments arguments = {.top = DEFAULT_TOP};
    argp_parse(&argp, argc, argv, 0, NULL, &arguments);

    Comparison comparison = {0};
    hb_status status = HB_OK;
    for (int i = 0; i < arguments.path_count && !status; i++)
        status = comparison_add(&comparison, arguments.paths[i], arguments.top, arguments.by_total,
                                error);
    status = status ? status : comparison_finish(&comparison, arguments.by_total, error);
    Output output = table_output(stdout, arguments.format);
    status = status ? status : show(&output, &comparison, error);
    comparison_clear(&comparison);
    return status;
}
