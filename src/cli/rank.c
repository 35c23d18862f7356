/* hitblow rank: every next guess at any position. */
#include "cli/asking.h"

static const char DOC[] =
    "Value every next guess exactly, best first. The figures count the queries from here on.\v"
    "Examples:\n"
    "  hitblow rank --after 3517=0H1B --top 5\n"
    "  hitblow rank --guess 0123 --guess 1234\n"
    "  hitblow rank --first 0123 --top 5\n"
    "  hitblow rank --pairs --classes --top 5\n"
    "  hitblow rank --game mastermind --after 0011=1H1B --after 0023=0H1B";

static hb_status print_rows(const Asking *asking, TableFormat format, hb_status status,
                            hb_error *error) {
    Output output = table_output(stdout, format);
    output.threads = asking->rows.threads;
    if (rows_write(&asking->rows, FIRST_GUESSES, &output, error))
        return HB_ERROR;
    if (status)
        note("these rows are exact, but a %s that was not reached may be better",
             asking->request.openings.pairs ? "pair" : "guess");
    return status;
}

hb_status command_rank(int argc, char **argv, hb_error *error) {
    Asking asking = {.purpose = FOR_RANK};
    TableFormat format = FORMAT_AUTOMATIC;
    const Option options[] = {format_option(&format), {0}};
    hb_status status = asking_parse(&asking, DOC, options, (Operands){0}, argc, argv, error);
    status = status ? status : asking_read(&asking, NULL, error);
    status = status ? status : asking_answer(&asking, error);
    if (asking_has_rows(&asking, status))
        status = print_rows(&asking, format, status, error);
    asking_clear(&asking);
    return status;
}
