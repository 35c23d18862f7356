#include "contest/source/source.h"

#include <string.h>

enum { LONGEST_LABEL = 80, LINE_WIDTH = 100 };

/* Escapes whatever could end the comment, open another, join lines or form a trigraph. */
void source_field(const Source *source, const char *name, const char *text) {
    fprintf(source->out, "%s %-9s ", source->language->comment[1], name);
    for (const char *at = text; *at && at < text + LONGEST_LABEL; at++)
        if (*at >= ' ' && *at <= '~' && !strchr("*?\\", *at))
            fputc(*at, source->out);
        else
            fprintf(source->out, "\\x%02x", (unsigned char)*at);
    fputc('\n', source->out);
}

/* No label stands in the first two lines, where Python looks for the name of an encoding. */
void source_start_heading(const Source *source, const char *verb, const Protocol *protocol,
                          const Game *game) {
    const Language *language = source->language;
    fprintf(source->out, "%s %s Hit and Blow by the %s protocol. %s\n%s\n", language->comment[0],
            verb, protocol->name, language->validity, language->comment[1]);
    char text[NAME_SIZE + 32];
    snprintf(text, sizeof text, "%s (%d secrets)", game->name.secrets, game->secret_count);
    source_field(source, "game:", text);
}

void source_end_heading(const Source *source) {
    const char *const *comment = source->language->comment;
    fprintf(source->out, "%s\n%s Written by hitblow embed.%s\n", comment[1], comment[1],
            comment[2]);
}

void source_comment(const Source *source, const char *text) {
    const char *const *comment = source->language->comment;
    fprintf(source->out, "\n%s ", comment[0]);
    for (; *text; text++)
        if (*text == '\n')
            fprintf(source->out, "\n%s ", comment[1]);
        else
            fputc(*text, source->out);
    fprintf(source->out, "%s\n", comment[2]);
}

/* For between quotes. Both languages read three octal digits alike. A ? could start a trigraph. */
static int write_escaped(FILE *out, const char *text) {
    int size = 0;
    for (; *text; text++)
        size += fprintf(out, strchr("\"\\?", *text) ? "\\%03o" : "%c", *text);
    return size;
}

static void start_constant(const Source *source, const char *name) {
    const char *const *constant = source->language->constant;
    fprintf(source->out, "%s%s%s", constant[0], name, constant[1]);
}

void source_number(const Source *source, const char *name, int number) {
    start_constant(source, name);
    fprintf(source->out, "%d\n", number);
}

void source_text(const Source *source, const char *name, const char *text) {
    start_constant(source, name);
    fputc('"', source->out);
    write_escaped(source->out, text);
    fputs("\"\n", source->out);
}

void source_alias(const Source *source, const char *name, const char *other) {
    start_constant(source, name);
    fprintf(source->out, "%s\n", other);
}

void source_start_table(const Source *source, const char *name) {
    const char *const *table = source->language->table;
    fprintf(source->out, "%s%s%s\n", table[0], name, table[1]);
}

void source_end_line(Source *source) {
    if (source->column)
        fputs("\",\n", source->out);
    source->column = 0;
}

void source_word(Source *source, const char *word, int indent) {
    if (source->column + strlen(" \",") + strlen(word) > LINE_WIDTH)
        source_end_line(source);
    source->column +=
        source->column ? fprintf(source->out, " ") : fprintf(source->out, "%*s\"", indent, "");
    source->column += write_escaped(source->out, word);
}

void source_end_table(Source *source) {
    source_end_line(source);
    fputs(source->language->table[2], source->out);
}
