#include "cli/tables.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "files/text/text.h"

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
                    .colour = is_terminal(stream) && wants_colour(stream),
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

int show_code(const Output *output, const Alphabet *alphabet, Code code, int length) {
    if (output->colour)
        code_paint(output->stream, alphabet, code, length);
    return text_show(output->colour ? NULL : output->stream,
                     code_name(alphabet, code, length).text);
}

void note_warnings(const Warnings *warnings) {
    tell_warnings(&COMMAND_LISTENER, warnings);
}
