#include "cli/tables.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FORMAT = 0x2000 };

static const struct argp_option OPTIONS[] = {
    {"format", FORMAT, "table|csv", 0, "Default: table at a terminal, else csv", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    if (key != FORMAT)
        return ARGP_ERR_UNKNOWN;
    if (strcmp(text, "table") != 0 && strcmp(text, "csv") != 0)
        argp_error(state, "--format takes table or csv, not '%s'", text);
    *(TableFormat *)state->input = strcmp(text, "csv") == 0 ? FORMAT_CSV : FORMAT_TABLE;
    return 0;
}

const struct argp FORMAT_ARGP = {.options = OPTIONS, .parser = parse_option};

Option format_option(TableFormat *format) {
    return choice_option("format", "table|csv", "Default: table at a terminal, else csv",
                         (int *)format);
}

/* Open MPI's launcher gives each rank a terminal, even when its own output goes to a file. */
static bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && !getenv("OMPI_COMM_WORLD_SIZE");
}

Output table_output(FILE *stream, TableFormat format) {
    struct winsize window = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &window);
    return (Output){.stream = stream,
                    .name = stream == stdout ? "to standard output" : "to standard error",
                    .aligned =
                        format == FORMAT_AUTOMATIC ? is_terminal(stream) : format == FORMAT_TABLE,
                    .width = window.ws_col};
}

hb_status print_policy_row(FILE *stream, TableFormat format, const Game *game, const Policy *policy,
                           bool proven, hb_error *error) {
    Summary summary;
    if (policy_summarise(policy, game->symbols, proven, &summary, error))
        return HB_ERROR;
    Output output = table_output(stream, format);
    hb_status status = write_strategies(&output, &summary, 1, error);
    summary_clear(&summary);
    return status;
}

void note_warnings(const Warnings *warnings) {
    for (int i = 0; i < warnings->count; i++)
        note("warning: %s", warnings->items[i].message);
}
