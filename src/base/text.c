#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum { ESCAPE_WIDTH = 4 };

int text_show(FILE *stream, const char *text) {
    int columns = 0;
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t character = 0;
        size_t size = mbrtowc(&character, text, end - text, &(mbstate_t){0});
        int width = size <= (size_t)(end - text) ? wcwidth(character) : -1;
        if (stream && width < 0)
            fprintf(stream, "\\x%02x", (unsigned char)*text);
        else if (stream)
            fwrite(text, 1, size, stream);
        columns += width < 0 ? ESCAPE_WIDTH : width;
        text += width < 0 ? 1 : size;
    }
    return columns;
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
