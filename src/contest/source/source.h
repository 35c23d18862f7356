/* Writes the parts of a generated program that vary, in either language. Whatever a user has named
 * is escaped here, so that it stays text. */
#pragma once

#include "contest/protocol.h"
#include "contest/source/language.h"

typedef struct {
    FILE *out;
    const Language *language;
    int column; /* in the open line of a table; 0 if none is open */
} Source;

/* The heading is a comment: a start that names the game, any fields, and an end. */
void source_start_heading(const Source *source, const char *verb, const Protocol *protocol,
                          const Game *game);
void source_field(const Source *source, const char *name, const char *text);
void source_end_heading(const Source *source);

/* After a blank line. The text is our own, and may have several lines. */
void source_comment(const Source *source, const char *text);

void source_number(const Source *source, const char *name, int number);
void source_text(const Source *source, const char *name, const char *text);
void source_alias(const Source *source, const char *name, const char *other);

/* A table is an array of lines, each a text of words with spaces between them. */
void source_start_table(const Source *source, const char *name);
/* A line that this word starts is indented so far. */
void source_word(Source *source, const char *word, int indent);
void source_end_line(Source *source);
void source_end_table(Source *source);
