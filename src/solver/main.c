/* The companion solver: one policy, compiled in. */
#include <argp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "contest/player.h"
#include "dialogue/table_guide.h"
#include "solver/table.h"

const char *argp_program_version = "hitblow-solver " HITBLOW_VERSION;

static const char DOC[] =
    "Guess a secret by the policy that was compiled in. Unless the build chose another, the secret "
    "is a birthday whose four digits (MMDD) all differ.\v"
    "Examples:\n"
    "  hitblow-solver                     think of a secret, and answer its guesses\n"
    "  hitblow judge -- hitblow-solver    play all 130 dates against it\n"
    "\n"
    "Exit status: 0 done, or told -1 by the judge; 2 an error.";

enum { PROTOCOL = 0x100 };

static const struct argp_option OPTIONS[] = {
    {"protocol", PROTOCOL, "NAME", 0,
     "yukicoder, codeforces or human. The default is human at a terminal, and otherwise yukicoder "
     "under the goal identify and codeforces under hit",
     0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state) {
    if (key != PROTOCOL)
        return ARGP_ERR_UNKNOWN;
    const Protocol **protocol = state->input;
    *protocol = protocol_find(text);
    if (!*protocol && strcmp(text, "human") != 0)
        argp_error(state, "--protocol takes codeforces, yukicoder or human, not '%s'", text);
    return 0;
}

static hb_status talk_with_person(hb_error *error) {
    MoveTable table = {&SOLVER_GAME, SOLVER_MOVES, .proven = !HITBLOW_OTHER_POLICY};
    Dialogue dialogue = {.guide = &(Guide){&SOLVER_GAME, &table, .advise = table_advise},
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
    Player player = {isatty(STDIN_FILENO) ? NULL : protocol_for_goal(SOLVER_GAME.goal),
                     &SOLVER_GAME, SOLVER_MOVES};
    argp_parse(&(struct argp){.options = OPTIONS, .parser = parse_option, .doc = DOC}, argc, argv,
               0, NULL, &player.protocol);

    hb_error error;
    hb_status status =
        player.protocol ? player_play(&player, stdin, stdout, &error) : talk_with_person(&error);
    if (status)
        fprintf(stderr, "hitblow-solver: %s\n", error.message);
    return (int)status;
}
