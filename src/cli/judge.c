/* hitblow judge */
#include "contest/judge/judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/contest_options.h"
#include "cli/progress.h"
#include "cli/tables.h"
#include "dialogue/secret.h"
#include "files/output/path.h"

static const char DOC[] =
    "Play every secret against a program, as a contest's judge would.\v"
    "COMMAND runs without a shell. With no COMMAND, the judge speaks on its own standard input and "
    "output. The verdict goes to standard error; anything but accepted exits 1.\n"
    "\n"
    "Examples:\n"
    "  hitblow judge -- ./a.out\n"
    "  hitblow judge --name mine --out mine.csv -- python3 main.py\n"
    "  hitblow judge --keep-going -- ./a.out\n"
    "  hitblow judge --secret 0823 -- ./a.out\n"
    "  hitblow judge --game dates --max-queries 4 --cases tests.txt -- ./a.out\n"
    "  hitblow judge --protocol codeforces -- ./bulls\n"
    "  oj test-reactive -c ./a.out 'hitblow judge'";

enum { NAME_LIMIT = 128, DEFAULT_TIMEOUT = 2 };

typedef struct {
    GameOptions game;
    JudgeOptions judge;
    TableFormat format;
    const char *out;
    const char *secret;
    const char *cases;
    bool show_progress;
} Arguments;

/* Without a command, the program speaks through standard input. */
static hb_status reserve_command(char *const *command, hb_error *error) {
    if (!command)
        return reserve_input("standard input", "/dev/stdin", error);
    for (; *command; command++)
        if (file_has_content(*command) && reserve_input("part of COMMAND", *command, error))
            return HB_ERROR;
    return HB_OK;
}

static hb_status read_arguments(Arguments *arguments, int argc, char **argv, hb_error *error) {
    JudgeOptions *judging = &arguments->judge;
    char **command = NULL;
    const Option options[] = {
        protocol_option(&judging->problem),
        max_queries_option(&judging->problem),
        seconds_option("timeout", "For one process (default 2)", &judging->timeout),
        text_option("name", "NAME", "The strategy's name in the results (default: COMMAND)",
                    &judging->name),
        output_option("out", "FILE.csv", "Record an accepted program's queries, as in policy.csv",
                      &arguments->out, &POLICY_KIND),
        text_option("secret", "CODE", "Play only this secret, and show the dialogue",
                    &arguments->secret),
        input_option("cases", "FILE", "Play these secrets, one a line, in their order",
                     &arguments->cases),
        flag_option("keep-going", "Play on after a failure, and list them all",
                    &judging->keep_going),
        flag_option("progress", "Show progress even when not at a terminal",
                    &arguments->show_progress),
        format_option(&arguments->format),
        {0}};
    const Syntax syntax = {DOC,
                           options,
                           {game_group(&arguments->game)},
                           word_operands("[-- COMMAND...]", NULL, &command)};
    if (parse_arguments(syntax, argc, argv, error) || reserve_command(command, error))
        return HB_ERROR;
    judging->command = command;
    if (judging->keep_going && !command)
        return FAIL(error, "--keep-going needs a COMMAND, to start again after a failure");
    if (arguments->secret && arguments->cases)
        return FAIL(error, "--cases cannot go with --secret");
    if (arguments->secret && arguments->out)
        return FAIL(error, "--out records every secret, so it cannot go with --secret");
    if (path_is_dash(arguments->out) && !command)
        return FAIL(error,
                    "--out - needs a COMMAND: without one, standard output is the program's");
    return problem_complete_with_game(&judging->problem, &arguments->game, error);
}

static void tell_time(const Judgement *judgement, const JudgeOptions *options) {
    fprintf(stderr, "Time used: %.3f s", judgement->seconds);
    if (options->command)
        fprintf(stderr, " (CPU %.3f s)", judgement->cpu_seconds);
    if (judgement->processes > 1)
        fprintf(stderr, ", by the slowest of %d processes", judgement->processes);
    fputs(".\n", stderr);
}

static hb_status tell_verdict(const Judgement *judgement, const Game *game,
                              const Arguments *arguments, hb_error *error) {
    const JudgeOptions *options = &arguments->judge;
    const Case *decisive = &judgement->decisive;
    const bool accepted = decisive->verdict == ACCEPTED;
    if (accepted)
        note("accepted: %d of %d secrets", judgement->secrets_played, game->secret_count);
    else
        note("%s: %s", verdict_name(decisive->verdict), decisive->reason.message);
    tell_time(judgement, options);
    if (!accepted || arguments->secret)
        judgement_write_dialogue(judgement, options->problem.protocol, stderr);
    if (accepted)
        return HB_OK;
    if (options->keep_going)
        judgement_write_failures(judgement, stderr);
    error->message[0] = '\0';
    return HB_NO;
}

/* A path is shown only if a shell would take it as it stands. */
static void point_to_review(const char *record) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./_-";
    const bool plain = record && record[0] != '-' && !record[strspn(record, PLAIN)];
    note("to see where it loses queries, %srun: hitblow review %s",
         record ? "" : "add --out FILE and ", plain ? record : "FILE");
}

static hb_status judge_with_progress(const Arguments *arguments, const Game *game,
                                     Judgement *judgement, hb_error *error) {
    JudgeOptions options = arguments->judge;
    Progress progress = {0};
    if (arguments->show_progress || (options.command && progress_has_terminal())) {
        options.progress = progress_show;
        options.progress_context = &progress;
    }
    hb_status status = judge(game, &options, judgement, error);
    progress_clear(&progress);
    return status;
}

/* `record` is NULL without --out. */
static hb_status judge_and_tell(const Arguments *arguments, const Game *game, const Output *record,
                                hb_error *error) {
    Judgement judgement;
    hb_status status = judge_with_progress(arguments, game, &judgement, error);
    if (!status)
        status = tell_verdict(&judgement, game, arguments, error);
    bool whole = !status && judgement.secrets_played == game->secret_count;
    bool owns_output = arguments->judge.command && !path_is_dash(arguments->out);
    if (whole)
        status = print_policy_row(owns_output ? stdout : stderr, arguments->format, game,
                                  judgement.policy, false, error);
    if (!status && record)
        status = write_policy(record, judgement.policy, error);
    if (!status && whole && owns_output)
        point_to_review(arguments->out);
    judgement_clear(&judgement);
    return status;
}

static hb_status read_cases(Arguments *arguments, const Game *game, hb_error *error) {
    JudgeOptions *options = &arguments->judge;
    const Code *secret = NULL;
    if (arguments->secret)
        return secret_parse(game, arguments->secret, &secret, error)
                   ? HB_ERROR
                   : cases_add(&options->cases, (int)(secret - game->secrets), error);
    if (!arguments->cases)
        return HB_OK;
    if (cases_read(game, arguments->cases, &options->cases, error))
        return HB_ERROR;
    if (arguments->out && !cases_cover(&options->cases, game))
        return FAIL(error, "--out records every secret, but %s lacks some", arguments->cases);
    const int most = protocol_most_cases(options->problem.protocol, &game->name);
    if (!options->command && options->cases.count > most)
        return FAIL(error, "--cases needs a COMMAND here: one process plays only %d of %d cases",
                    most, options->cases.count);
    return HB_OK;
}

static hb_status judge_game(Arguments *arguments, const Game *game, hb_error *error) {
    JudgeOptions *options = &arguments->judge;
    const Protocol *protocol = options->problem.protocol;
    if (protocol_check_game(protocol, game, error) || read_cases(arguments, game, error))
        return HB_ERROR;
    if (!options->command && !options->cases.count && game->secret_count > protocol->cases) {
        if (arguments->out)
            return FAIL(error,
                        "--out needs a COMMAND here: one process plays only %d of %d secrets",
                        protocol->cases, game->secret_count);
        /* Only a sample is played, so let each run draw another. */
        options->seed = (unsigned)getpid();
    }
    bool typed = !options->command && isatty(STDIN_FILENO);
    if (typed)
        note("there is no COMMAND, so I am judging what you type (Ctrl-D ends it)");
    if (options->timeout == 0)
        options->timeout = typed ? INFINITY : (double)DEFAULT_TIMEOUT;
    OutputGroup group = {0};
    Output record;
    hb_status status =
        arguments->out ? open_reserved(&group, arguments->out, &record, error) : HB_OK;
    if (!status)
        status = judge_and_tell(arguments, game, arguments->out ? &record : NULL, error);
    return output_finish(&group, status, error);
}

/* The command's first words, as far as they are short: `sh -c SCRIPT` makes a poor name. */
static void name_after(char *const *command, char name[NAME_LIMIT]) {
    size_t used = 0;
    for (; *command && used + 1 + strlen(*command) < NAME_LIMIT; command++)
        used += snprintf(name + used, NAME_LIMIT - used, "%s%s", used ? " " : "", *command);
}

/* Unlike SIG_IGN, a handler is not passed on to the program. */
static void survive_broken_pipe(int signal_number) {
    (void)signal_number;
}

hb_status command_judge(int argc, char **argv, hb_error *error) {
    Arguments arguments = {.judge = {.from = STDIN_FILENO, .to = STDOUT_FILENO}};
    if (read_arguments(&arguments, argc, argv, error))
        return HB_ERROR;
    signal(SIGPIPE, survive_broken_pipe);

    char name[NAME_LIMIT] = "submission";
    if (arguments.judge.command)
        name_after(arguments.judge.command, name);
    if (!arguments.judge.name)
        arguments.judge.name = name;
    Game *game = NULL;
    hb_status status = game_from_options(&arguments.game, &game, error);
    if (!status)
        status = judge_game(&arguments, game, error);
    if (status == HB_ERROR && !arguments.judge.command)
        judge_call_off(&arguments.judge,
                       game ? game->rules : (Rules){DEFAULT_LENGTH, REPLIES_COUNTS});
    free(arguments.judge.cases.secrets);
    game_free(game);
    return status;
}
