#include "cli/console.h"

#include <unistd.h>

#ifdef HITBLOW_LIBEDIT
#include <editline/readline.h>
#include <locale.h>

#include "engine/system/array.h"

/* libedit drops whatever its locale cannot decode, so it gets one of UTF-8, whatever the user's. */
static locale_t editing_locale;

static bool find_editing_locale(void) {
    static const char *const NAMES[] = {"C.UTF-8", "en_US.UTF-8", "UTF-8"};
    for (int i = 0; i < COUNT_OF(NAMES) && !editing_locale; i++)
        editing_locale = newlocale(LC_CTYPE_MASK, NAMES[i], (locale_t)0);
    return editing_locale;
}

static char *edit_line(const char *prompt) {
    locale_t usual = uselocale(editing_locale);
    char *line = readline(prompt);
    if (line && *line)
        add_history(line);
    uselocale(usual);
    return line;
}
#endif

Console standard_console(void) {
    Console console = {
        .input = stdin, .out = stdout, .attended = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)};
#ifdef HITBLOW_LIBEDIT
    if (console.attended && find_editing_locale()) {
        rl_inhibit_completion = 1;
        console.edit_line = edit_line;
    }
#endif
    return console;
}
