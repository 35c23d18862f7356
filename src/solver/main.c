/* The companion solver: one birthday policy, compiled in. */
#include <argp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "contest/yukicoder.h"
#include "dialogue/table_guide.h"
#include "engine/game/date.h"
#include "solver/table.h"

const char *argp_program_version = "hitblow-solver " HITBLOW_VERSION;

static const char DOC[] =
    "Guess a birthday whose four digits (MMDD) all differ, from hits and blows.\v"
    "Examples:\n"
    "  hitblow-solver                     think of a date, and answer its guesses\n"
    "  hitblow judge -- hitblow-solver    play all 130 dates against it\n"
    "\n"
    "Exit status: 0 done, or told -1 by the judge; 2 an error.";

enum { PROTOCOL = 0x100 };

static const struct argp_option OPTIONS[] = {
    {"protocol", PROTOCOL, "NAME", 0,
     "yukicoder (problem 2848) or human; the default is human at a terminal", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    if (key != PROTOCOL)
        return ARGP_ERR_UNKNOWN;
    bool *human = state->input;
    *human = strcmp(text, "human") == 0;
    if (!*human && strcmp(text, "yukicoder") != 0)
        argp_error(state, "--protocol takes yukicoder or human, not '%s'", text);
    return 0;
}

static hb_status talk_with_person(hb_error *error) {
    const Move *moves = SOLVER_MOVES;
    Code secrets[DAYS_IN_LEAP_YEAR];
    Game game = {.rules = MOVE_RULES,
                 .symbols = MOVE_SYMBOLS,
                 .goal = GOAL_IDENTIFY,
                 .dates = MONTH_FIRST,
                 .secrets = secrets,
                 .secret_count = table_secrets(moves, secrets, DAYS_IN_LEAP_YEAR)};
    Dialogue dialogue = {.guide = &(Guide){&game, &moves, .advise = table_advise},
                         .console = {.input = stdin, .out = stdout}};
    return dialogue_hold(&dialogue, error);
}

/* Runs at exit, because argp exits by itself after --help. */
static void check_help_was_written(void) {
    if (fflush(stdout) == 0)
        return;
    perror("hitblow-solver: cannot write to standard output");
    _exit(HB_ERROR);
}

int main(int argc, char **argv) {
    /* A judge that hangs up then gets a message out of us, not silence. */
    signal(SIGPIPE, SIG_IGN);
    atexit(check_help_was_written);
    argp_err_exit_status = HB_ERROR;
    bool human = isatty(STDIN_FILENO);
    argp_parse(&(struct argp){.options = OPTIONS, .parser = parse_option, .doc = DOC}, argc, argv,
               0, NULL, &human);

    hb_error error;
    hb_status status =
        human ? talk_with_person(&error) : yukicoder_play(SOLVER_MOVES, stdin, stdout, &error);
    if (status)
        fprintf(stderr, "hitblow-solver: %s\n", error.message);
    return (int)status;
}
