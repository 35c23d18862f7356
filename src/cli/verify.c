/* hitblow verify: replays a policy file. */
#include "cli/tables.h"
#include "library/rows.h"

static const char DOC[] =
    "Replay a policy file and check it: every secret once, every guess allowed, every reply "
    "right, one guess for each history, the goal reached.\v"
    "Prints the policy's row of strategies.csv, or the line of the first fault (exit 1). Unless "
    "--game is given, the game is the one that the file names, with any other options laid over "
    "it. Replay proves the figures, not that they are least.\n\n" POLICY_FORMS_HELP "\n"
    "\n"
    "Examples:\n"
    "  hitblow verify results/birthday/policy.csv\n"
    "  hitblow verify --secrets club.txt club-policy.csv\n"
    "  hitblow verify --secrets words.txt --replies places --goal hit tree.txt\n"
    "  hitblow verify --guesses possible knuth.csv";

hb_status command_verify(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    TableFormat format = FORMAT_AUTOMATIC;
    const char *path = NULL;
    const Option options[] = {format_option(&format), {0}};
    const Syntax syntax = {DOC,
                           options,
                           {game_group(&game_options)},
                           input_operand("the policy file to verify", &path)};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status = load_verified_policy(&game_options, path, &game, &policy, error);
    if (status)
        return status;
    Rows rows;
    const Output output = table_output(stdout, format);
    status = rows_take_policy(&rows, game, NULL, (PolicyResult){.policy = policy}, error);
    status = status ? status : rows_write(&rows, STRATEGIES, &output, error);
    rows_clear(&rows);
    game_free(game);
    return status;
}
