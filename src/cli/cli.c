#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>

#include "files/text/text.h"

void note(const char *format, ...) {
    char line[2 * sizeof(hb_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fputs("hitblow: ", stderr);
    text_show(stderr, line);
    fputc('\n', stderr);
}
