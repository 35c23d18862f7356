/* hitblow embed */
#include "cli/protocol_option.h"
#include "cli/tables.h"
#include "contest/submission/submission.h"
#include "files/output/path.h"

static const char DOC[] =
    "Verify a policy, and write one source file that plays it at an online judge.\v"
    "FILE is a policy.csv. Without game options, it is checked against the preset that it names. "
    "The C source is valid as C99 and as C++; the Python source needs Python 3.\n"
    "\n"
    "Examples:\n"
    "  hitblow embed results/birthday/policy.csv --out submission.c\n"
    "  hitblow embed results/birthday/policy.csv --out main.py\n"
    "  hitblow embed bulls.csv --protocol codeforces > 753c.c";

enum { UNSAID, C, PYTHON };

static hb_status embed(const char *path, const Submission *submission, hb_error *error) {
    if (submission_check(submission, error))
        return HB_ERROR;
    OutputGroup group = {0};
    Output output;
    hb_status status = open_reserved(&group, path, &output, error);
    if (!status)
        status = submission_write(&output, submission, error);
    return output_finish(&group, status, error);
}

hb_status command_embed(int argc, char **argv, hb_error *error) {
    GameOptions game_options = {0};
    const Protocol *protocol = NULL;
    const char *path = NULL;
    const char *out = "-";
    int language = UNSAID;
    const Option options[] = {protocol_option(&protocol),
                              choice_option("language", "c|python",
                                            "Default: by the extension of --out, else c",
                                            &language),
                              output_option("out", "FILE", "Default: standard output", &out, NULL),
                              {0}};
    const Syntax syntax = {
        DOC,
        options,
        {game_group(&game_options)},
        input_operand("a policy FILE, such as results/birthday/policy.csv", &path)};
    if (parse_arguments(syntax, argc, argv, error))
        return HB_ERROR;
    const bool python = language ? language == PYTHON : path_has_extension(out, ".py");
    if (reserve_output("--out", out, python ? &PYTHON_SUBMISSION_KIND : &C_SUBMISSION_KIND, error))
        return HB_ERROR;

    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status = load_verified_policy(&game_options, path, &game, &policy, error);
    if (status)
        return status;
    const Submission submission = {game, policy,
                                   protocol ? protocol : protocol_for_goal(game->goal),
                                   python ? &PYTHON_LANGUAGE : &C_LANGUAGE};
    status = embed(out, &submission, error);
    policy_free(policy);
    game_free(game);
    return status;
}
