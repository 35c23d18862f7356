/* Picks the command, and turns its outcome into a message and an exit status. */
#include <argp.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/interrupt.h"
#include "cli/launch.h"
#include "engine/system/array.h"

const char *argp_program_version = "hitblow " HITBLOW_VERSION;

enum { MAX_TYPOS = 2 };

typedef struct {
    const char *name;
    hb_status (*run)(int argc, char **argv, hb_error *error);
    const char *purpose;
} Command;

static const Command COMMANDS[] = {
    {"analyze", command_analyze, "Value every opening exactly, and write the tables"},
    {"policy", command_policy, "Build one policy, optimal or heuristic"},
    {"rank", command_rank, "Value every next guess at any position"},
    {"batch", command_batch, "Build many policies, into one table"},
    {"compare", command_compare, "Set results side by side, best first"},
    {"verify", command_verify, "Replay a policy file and check it"},
    {"review", command_review, "Show where a policy loses queries"},
    {"embed", command_embed, "Turn a policy into one source file for an online judge"},
    {"export", command_export, "Write a policy as JSON, for Graphviz, or a game a line"},
    {"judge", command_judge, "Play every secret against a program"},
    {"assist", command_assist, "Get help with a live game"},
    {"play", command_play, "Guess a secret, and have each guess graded"},
    {"page", command_page, "Make one web page that helps in a live game, offline"},
    {"report", command_report, "Make one web page about an analysis or a sweep"},
};

static const char DOC[] =
    "Find proven best strategies for Hit and Blow (Bulls and Cows, Mastermind).\v"
    "Examples:\n"
    "  hitblow analyze                      the birthday game, to results/birthday\n"
    "  hitblow policy --game mastermind     the best policy for Mastermind\n"
    "  hitblow rank --after 3517=0H1B       the best guesses after that reply\n"
    "  hitblow assist --game dates          guess a friend's birthday\n"
    "\n"
    "Run 'hitblow COMMAND --help' for the options of a command.\n"
    "Exit status: 0 done, 1 the answer is no, 2 an error, 3 out of time.";

typedef struct {
    const Command *command;
    int index; /* of its name among the arguments */
} Choice;

/* Whether at most `edits` insertions, deletions and replacements turn one text into the other. */
static bool is_near(const char *typed, const char *name, int edits) {
    while (*typed && *typed == *name) {
        typed++;
        name++;
    }
    if (!*typed || !*name)
        return strlen(typed) + strlen(name) <= (size_t)edits;
    return edits > 0 &&
           (is_near(typed + 1, name, edits - 1) || is_near(typed, name + 1, edits - 1) ||
            is_near(typed + 1, name + 1, edits - 1));
}

static const Command *nearest_command(const char *typed) {
    for (int edits = 0; edits <= MAX_TYPOS; edits++)
        for (const Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++)
            if (is_near(typed, command->name, edits))
                return command;
    return NULL;
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP & ~ARGP_HELP_EXIT_OK);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    if (strcmp(text, "help") == 0)
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
    const Command *command = nearest_command(text);
    if (!command)
        argp_error(state, "unknown command '%s'", text);
    else if (strcmp(text, command->name) != 0)
        argp_error(state, "unknown command '%s': did you mean '%s'?", text, command->name);
    *(Choice *)state->input = (Choice){command, state->next - 1};
    state->next = state->argc;
    return 0;
}

static Choice choose_command(int argc, char **argv) {
    struct argp_option options[COUNT_OF(COMMANDS) + 3] = {{.doc = "Commands:", .group = 1}};
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        options[i + 1] = (struct argp_option){.name = COMMANDS[i].name,
                                              .flags = OPTION_DOC | OPTION_NO_USAGE,
                                              .doc = COMMANDS[i].purpose,
                                              .group = 1};
    options[COUNT_OF(COMMANDS) + 1] = (struct argp_option){.doc = "Options:", .group = -1};
    const struct argp argp = {options, parse_option, "COMMAND [ARGUMENT...]", DOC, NULL,
                              NULL,    NULL};
    Choice choice = {0};
    argp_parse(&argp, argc, argv, ARGP_IN_ORDER, NULL, &choice);
    return choice;
}

/* Runs at exit, because argp exits by itself after --help. */
static void check_output(void) {
    errno = EIO;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    note("cannot write to standard output: %s", strerror(errno));
    _exit(HB_ERROR);
}

static bool command_is_running;

/* Once its arguments are read, a command ends by returning. Only OpenMP then calls `exit`, when it
 * cannot get a thread or memory, and with 1, which here means "no". */
static void correct_status(void) {
    if (!command_is_running || !arguments_are_read())
        return;
    note("out of memory or threads: try fewer --threads");
    _exit(HB_ERROR);
}

/* A file opened later must not take the place of a closed stream. Writes to these still fail. */
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            exit(HB_ERROR);
}

/* Unlike SIG_IGN, a handler is not passed on to the programs that `judge` starts. */
static void let_write_fail(int signal_number) {
    (void)signal_number;
}

/* The build and the shell's completion ask for help, also where MPI cannot start. */
static bool needs_ranks(const Command *command, const char *first_argument) {
    if (first_argument && strcmp(first_argument, "--help") == 0)
        return false;
    return command->run == command_analyze || command->run == command_policy ||
           command->run == command_rank || command->run == command_review ||
           command->run == command_batch;
}

/* The locale is never set, so that nothing depends on it. */
int main(int argc, char **argv) {
    occupy_closed_streams();
    signal(SIGXFSZ, let_write_fail);
    atexit(check_output);
    atexit(correct_status);
    argp_err_exit_status = HB_ERROR;

    Choice choice = choose_command(argc, argv);
    if (!choice.command)
        return HB_ERROR;
    static char title[32];
    snprintf(title, sizeof title, "hitblow %s", choice.command->name);
    argv[choice.index] = title;

    if (needs_ranks(choice.command, argv[choice.index + 1]))
        launch_ranks();
    hb_error error = {{0}};
    command_is_running = true;
    hb_status status = reserve_input("this program", "/proc/self/exe", &error);
    if (!status)
        status = choice.command->run(argc - choice.index, argv + choice.index, &error);
    command_is_running = false;
    if (status != HB_OK && error.message[0])
        note("%s", error.message);
    if (status == HB_ERROR)
        clearerr(stdout); /* one failed write needs one message */
    interrupt_pass_on();
    return (int)status;
}
