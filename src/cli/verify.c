/* hitblow verify: replays a policy file, or ties a certificate to results. */
#include "cli/coverage/coverage.h"
#include "cli/tables.h"
#include "library/rows.h"

static const char DOC[] =
    "Replay a policy file and check it: every secret once, every guess allowed, every reply "
    "right, one guess for each history, the goal reached.\v"
    "Prints the policy's row of strategies.csv, or the line of the first fault (exit 1). Unless "
    "--game is given, the game is the one that the file names, with any other options laid over "
    "it. Replay proves the figures, not that they are least.\n\n"
    "With --certificate, it also takes a table or a folder of results. hitblow-check checks the "
    "proof, and each file is then listed as proved, not covered or a mismatch. The exit status is "
    "1 "
    "if anything is a mismatch, or nothing is proved.\n\n" POLICY_FORMS_HELP "\n"
    "\n"
    "Examples:\n"
    "  hitblow verify results/birthday/policy.csv\n"
    "  hitblow verify results/birthday --certificate birthday.proof\n"
    "  hitblow verify --secrets club.txt club-policy.csv\n"
    "  hitblow verify --secrets words.txt --replies places --goal hit tree.txt\n"
    "  hitblow verify --guesses possible knuth.csv";

hb_status command_verify(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    TableFormat format = FORMAT_AUTOMATIC;
    const char *path = NULL;
    const char *certificate = NULL;
    const Option options[] = {input_option("certificate", "FILE",
                                           "Check this proof, and say what it covers",
                                           &certificate),
                              format_option(&format),
                              {0}};
    Operands operand = input_operand("the policy file to verify", &path);
    operand.usage = "FILE|DIR";
    const Syntax syntax = {DOC, options, {game_group(&game_options)}, operand};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    if (certificate && format)
        return FAIL(error,
                    "--format is for the row of a policy, which --certificate does not print");
    if (certificate)
        return verify_with_certificate(&game_options, path, certificate, error);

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
