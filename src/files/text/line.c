#include "files/text/line.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

void line_set(Line *line, const char *bytes, size_t size, Script script) {
    size_t used = 0;
    for (size_t i = 0; i < size && i < LINE_LIMIT; i++) {
        unsigned char byte = bytes[i];
        bool kept = (byte > ' ' && byte <= '~') || (byte >= 0x80 && script == ANY_SCRIPT);
        if (kept || !isspace(byte))
            line->text[used++] = (char)(kept ? byte : '.');
        else if (used)
            line->text[used++] = ' ';
    }
    while (used && line->text[used - 1] == ' ')
        used--;
    line->text[used] = '\0';
}

hb_status line_read(FILE *input, Line *line, Script script, hb_error *error) {
    char bytes[LINE_LIMIT];
    size_t size = 0;
    int byte = 0;
    while ((byte = getc(input)) != EOF && byte != '\n') {
        if (size == LINE_LIMIT)
            return FAIL(error, "a line of input is longer than %d bytes", LINE_LIMIT);
        bytes[size++] = (char)byte;
    }
    if (ferror(input))
        return FAIL(error, "cannot read the input: %s", strerror(errno));
    if (byte == EOF && size == 0)
        return DENY(error, "the input ended");
    line_set(line, bytes, size, script);
    return HB_OK;
}
