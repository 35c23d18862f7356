/* hitblow embed */
#include <stdlib.h>

#include "cli/contest_options.h"
#include "cli/tables.h"
#include "contest/source/interactor.h"
#include "contest/source/submission.h"
#include "files/output/memory_output.h"
#include "files/output/path.h"

static const char DOC[] =
    "Write one source file for an online judge: a solver that plays a policy, or the judge's own "
    "side.\v"
    "FILE is a policy.csv, which is verified first. Without game options, it is checked against "
    "the "
    "game that it names. An interactor takes the game and the limit as 'hitblow judge' does. "
    "The C source is valid as C99 and as C++; the Python source needs Python 3.\n"
    "\n"
    "Examples:\n"
    "  hitblow embed results/birthday/policy.csv --out submission.c\n"
    "  hitblow embed results/dates/policy.csv --out main.py\n"
    "  hitblow embed deep.csv --max-queries 9 > main.c\n"
    "  hitblow embed --interactor --game dates --max-queries 4 --out interactor.c";

enum { UNSAID, C, PYTHON };
enum { USUAL_SIZE_LIMIT = 64 * 1024 };

typedef struct {
    GameOptions game;
    Problem problem;
    const char *path;
    const char *out;
    const Language *language;
    bool interactor;
    double timeout;
} Arguments;

static hb_status read_arguments(Arguments *arguments, int argc, char **argv, hb_error *error) {
    int language = UNSAID;
    const Option options[] = {
        protocol_option(&arguments->problem),
        max_queries_option(&arguments->problem),
        flag_option("interactor", "Write the judge's side, from the game and with no FILE",
                    &arguments->interactor),
        seconds_option("timeout", "Have the interactor reject a slower program (default: never)",
                       &arguments->timeout),
        choice_option("language", "c|python", "Default: by the extension of --out, else c",
                      &language),
        output_option("out", "FILE", "Default: standard output", &arguments->out, NULL),
        {0}};
    const Syntax syntax = {
        DOC, options, {game_group(&arguments->game)}, {.usage = "FILE", .one = &arguments->path}};
    if (parse_arguments(syntax, argc, argv, error) ||
        (arguments->path && reserve_input("the input", arguments->path, error)))
        return HB_ERROR;
    if (!arguments->interactor && !arguments->path)
        return FAIL(error,
                    "give a policy FILE, such as results/birthday/policy.csv, or --interactor");
    if (arguments->interactor && arguments->path)
        return FAIL(error, "--interactor takes no policy: give it the options of the game");
    if (!arguments->interactor && arguments->timeout > 0)
        return FAIL(error, "--timeout needs --interactor");
    const bool python = language ? language == PYTHON : path_has_extension(arguments->out, ".py");
    arguments->language = python ? &PYTHON_LANGUAGE : &C_LANGUAGE;
    const FileKind *solver = python ? &PYTHON_SUBMISSION_KIND : &C_SUBMISSION_KIND;
    const FileKind *interactor = python ? &PYTHON_INTERACTOR_KIND : &C_INTERACTOR_KIND;
    return reserve_output("--out", arguments->out, arguments->interactor ? interactor : solver,
                          error);
}

static hb_status write_solver(Source *source, Arguments *arguments, hb_error *error) {
    Game *game = NULL;
    Policy *policy = NULL;
    hb_status status =
        load_verified_policy(&arguments->game, arguments->path, &game, &policy, error);
    if (status)
        return status;
    const bool own_rules = !arguments->game.given;
    problem_complete(&arguments->problem, game->goal, own_rules);
    const Submission submission = {game, policy, arguments->problem};
    status = own_rules ? submission_check_own_rules(&submission, error) : HB_OK;
    status = status ? status : submission_check(&submission, error);
    status = status ? status : submission_write(source, &submission, error);
    policy_free(policy);
    game_free(game);
    return status;
}

static hb_status write_interactor(Source *source, Arguments *arguments, hb_error *error) {
    const Problem *problem = &arguments->problem;
    Game *game = NULL;
    hb_status status = problem_complete_with_game(&arguments->problem, &arguments->game, error);
    status = status ? status : game_from_options(&arguments->game, &game, error);
    status = status ? status : interactor_write(source, game, problem, arguments->timeout, error);
    if (!status)
        note("it judges %s by the %s protocol: guesses %s, limit %d", game->name.secrets,
             problem->protocol->name, game->name.guesses, problem->max_queries);
    game_free(game);
    return status;
}

static hb_status save(const char *path, const char *text, size_t size, hb_error *error) {
    OutputGroup group = {0};
    Output output;
    hb_status status = open_reserved(&group, path, &output, error);
    if (!status) {
        fwrite(text, 1, size, output.stream);
        status = output_flush(&output, error);
    }
    if (output_finish(&group, status, error))
        return HB_ERROR;
    if (size > USUAL_SIZE_LIMIT)
        note("warning: the source has %zu bytes, and most judges take only 64 KiB", size);
    else
        note("the source has %zu bytes", size);
    return HB_OK;
}

hb_status command_embed(int argc, char **argv, hb_error *error) {
    Arguments arguments = {.out = "-"};
    if (read_arguments(&arguments, argc, argv, error))
        return HB_ERROR;
    /* In memory first, because a pipe cannot tell how much was written to it. */
    MemoryOutput memory;
    hb_status status = memory_output_open(&memory, error);
    Source source = {.out = memory.output.stream, .language = arguments.language};
    if (!status)
        status =
            (arguments.interactor ? write_interactor : write_solver)(&source, &arguments, error);
    status = memory_output_close(&memory, status, error);
    status = status ? status : save(arguments.out, memory.text, memory.size, error);
    free(memory.text);
    return status;
}
