#include "files/lists/listener.h"

#include <stdarg.h>
#include <stdio.h>

void tell(const Listener *listener, const char *format, ...) {
    char line[2 * sizeof(hb_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    listener->note(listener->context, line);
}

void tell_warnings(const Listener *listener, const Warnings *warnings) {
    for (int i = 0; i < warnings->count; i++)
        tell(listener, "warning: %s", warnings->items[i].message);
}
