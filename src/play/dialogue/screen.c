#include "play/dialogue/screen.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Longer lists are easier to scan as bare codes. */
enum { WIDTH = 79, MOST_DATES_IN_WORDS = 3 };

Screen screen_on(FILE *out, const Game *game) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool refused = (no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0);
    return (Screen){out, isatty(fileno(out)) && !refused, game};
}

void say(const Screen *screen, Tone tone, const char *format, ...) {
    static const char *const STYLES[] = {
        [FAINT] = "2", [STRONG] = "1;36", [GOOD] = "1;32", [BAD] = "1;31"};
    bool styled = screen->colour && tone != PLAIN;
    if (styled)
        fprintf(screen->out, "\033[%sm", STYLES[tone]);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(screen->out, format, arguments);
    va_end(arguments);
    if (styled)
        fputs("\033[0m", screen->out);
}

/* Returns the column reached. */
static int say_item(const Screen *screen, int indent, int column, const char *item) {
    int width = 2 + (int)strlen(item);
    if (column + width > WIDTH) {
        say(screen, PLAIN, "\n%*s", indent, "");
        column = indent;
    }
    say(screen, PLAIN, "  %s", item);
    return column + width;
}

void say_secrets(const Screen *screen, int column, const Code *secrets, int count, int most) {
    const int indent = column;
    DateOrder order = count <= MOST_DATES_IN_WORDS ? screen->game->dates : NOT_DATES;
    for (int i = 0; i < count && i < most; i++)
        column = say_item(screen, indent, column,
                          secret_text(secrets[i], screen->game->rules.length, order).text);
    if (count > most) {
        char rest[32];
        snprintf(rest, sizeof rest, "and %d more", count - most);
        say_item(screen, indent, column, rest);
    }
    say(screen, PLAIN, "\n");
}

void say_steps(const Screen *screen, const Step *steps, int count) {
    for (int i = 0; i < count; i++)
        say(screen, PLAIN, "  %d. %s  %s\n", i + 1,
            code_text(steps[i].guess, screen->game->rules.length).text,
            reply_text(steps[i].reply, screen->game->rules).text);
}

const char *secret_noun(const Screen *screen) {
    return screen->game->dates == NOT_DATES ? "secret" : "date";
}
