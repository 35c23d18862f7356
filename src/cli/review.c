/* hitblow review */
#include <limits.h>

#include "cli/searching.h"
#include "cli/tables.h"
#include "files/tables/review_write.h"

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
    GameOptions game_options = {0};
    Searching searching = {0};
    TableFormat format = FORMAT_AUTOMATIC;
    const char *path = NULL;
    int top = INT_MAX;
    const Option options[] = {
        integer_option("top", "N", "Print only the N largest losses", &top, 1, INT_MAX),
        format_option(&format),
        {0}};
    const Syntax syntax = {DOC,
                           options,
                           {game_group(&game_options), search_group(&searching)},
                           input_operand("the policy FILE to review", &path)};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status = load_verified_policy(&game_options, path, &game, &policy, error);
    if (status)
        return status;
    Review review = {0};
    searching_catch_signals(&searching);
    status = searching_open(&searching, game, error);
    if (!status)
        status = analyser_review(searching.analyser, (Steps){0}, policy, &review, error);
    status = searching_close(&searching, status, error);
    const Output output = table_output(stdout, format);
    if (!status)
        status = write_review(&output, game, &review, top, error);
    review_clear(&review);
    policy_free(policy);
    game_free(game);
    return status;
}
