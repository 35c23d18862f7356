#include "format/json.h"

#include <string.h>

void json_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || strchr("\"\\<", *byte))
            fprintf(out, "\\u%04x", *byte);
        else
            fputc(*byte, out);
    fputc('"', out);
}
