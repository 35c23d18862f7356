#include "files/text/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

#define ESCAPE "\\x%02x"
enum { ESCAPE_WIDTH = 4, WIDEST_CHARACTER = 2, SHOW_AS_EMOJI = 0xfe0f };

/* The size of the code point that `text` starts with, or less than 0 if that is not UTF-8. */
static int decode(const char *text, utf8proc_int32_t *point) {
    return (int)utf8proc_iterate((const utf8proc_uint8_t *)text, (long)strnlen(text, 4), point);
}

/* The class of controls also has invisible formatting, such as a change of direction. */
static bool is_printable(utf8proc_int32_t point) {
    const utf8proc_property_t *about = utf8proc_get_property(point);
    return about->category != UTF8PROC_CATEGORY_CC && about->category != UTF8PROC_CATEGORY_CN &&
           about->boundclass != UTF8PROC_BOUNDCLASS_CONTROL;
}

/* What a reader sees as one character. */
typedef struct {
    int size; /* 0 if it cannot be printed */
    int width;
} Glyph;

static Glyph glyph_at(const char *text) {
    Glyph glyph = {0};
    utf8proc_int32_t state = 0;
    for (utf8proc_int32_t last = 0, point = 0; text[glyph.size]; last = point) {
        const int size = decode(text + glyph.size, &point);
        if (size < 0 || !is_printable(point) ||
            (last && utf8proc_grapheme_break_stateful(last, point, &state)))
            break;
        glyph.size += size;
        glyph.width += point == SHOW_AS_EMOJI ? 1 : utf8proc_charwidth(point);
    }
    glyph.width = glyph.width < WIDEST_CHARACTER ? glyph.width : WIDEST_CHARACTER;
    return glyph;
}

int text_show(FILE *stream, const char *text) {
    int columns = 0;
    while (*text) {
        const Glyph glyph = glyph_at(text);
        if (stream && glyph.size)
            fwrite(text, 1, glyph.size, stream);
        else if (stream)
            fprintf(stream, ESCAPE, (unsigned char)*text);
        columns += glyph.size ? glyph.width : ESCAPE_WIDTH;
        text += glyph.size ? glyph.size : 1;
    }
    return columns;
}

char *text_to_utf8(const char *text) {
    char *valid = malloc(ESCAPE_WIDTH * strlen(text) + 1);
    if (!valid)
        return NULL;
    char *end = valid;
    while (*text) {
        const int size = decode(text, &(utf8proc_int32_t){0});
        end =
            size < 0 ? end + sprintf(end, ESCAPE, (unsigned char)*text) : mempcpy(end, text, size);
        text += size < 0 ? 1 : size;
    }
    *end = '\0';
    return valid;
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
