#include "cli/console.h"

#ifdef HITBLOW_LIBEDIT
#include <editline/readline.h>
#include <unistd.h>

static char *edit_line(const char *prompt) {
    char *line = readline(prompt);
    if (line && *line)
        add_history(line);
    return line;
}
#endif

Console standard_console(void) {
    Console console = {.input = stdin, .out = stdout};
#ifdef HITBLOW_LIBEDIT
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        rl_inhibit_completion = 1;
        console.edit_line = edit_line;
    }
#endif
    return console;
}
