/* hitblow review */
#include "cli/asking.h"

static const char DOC[] =
    "Show where a policy loses queries: each position whose guess is not best, largest loss "
    "first.\v"
    "The losses add up to the policy's total less the least total. FILE is a policy, or what "
    "judge --out has recorded.\n\n" POLICY_FORMS_HELP "\n"
    "\n"
    "Examples:\n"
    "  hitblow judge --out mine.csv -- ./a.out && hitblow review mine.csv\n"
    "  hitblow review knuth.csv --top 5";

hb_status command_review(int argc, char **argv, hb_error *error) {
    Asking asking = {.purpose = FOR_REVIEW};
    TableFormat format = FORMAT_AUTOMATIC;
    const char *path = NULL;
    const Option options[] = {format_option(&format), {0}};
    hb_status status =
        asking_parse(&asking, DOC, options, input_operand("the policy FILE to review", &path), argc,
                     argv, error);
    status = status ? status : asking_read(&asking, path, error);
    status = status ? status : asking_answer(&asking, error);
    const Output output = table_output(stdout, format);
    status = status ? status : rows_write(&asking.rows, REVIEW, &output, error);
    asking_clear(&asking);
    return status;
}
