/* Codes as people type them. The readers in this folder need only libc, so the page's module has
 * them too. What takes Unicode's tables, they ask of their caller. */
#pragma once

#include "engine/game/alphabet.h"

/* A stretch of a longer text. */
typedef struct {
    const char *start;
    int size;
} Span;

Span span_of(const char *text);

/* Longer text is cut. Text that is not UTF-8 stays as it is. */
enum { NORMAL_TEXT_SIZE = 256 };
typedef struct {
    char text[NORMAL_TEXT_SIZE];
} NormalText;

/* The program answers with utf8proc, as files/text/unicode.h describes, and the page with the
 * browser's own tables. */
typedef struct {
    Span (*character)(const char *text);         /* the first: a code point with its marks */
    NormalText (*fold)(Span text, bool turkish); /* without case, width or invisible marks */
} Unicode;

/* A byte and the continuation bytes after it, valid or not. Stored tables write codes without
 * dashes if every name is one such unit, so changing this would break them. */
Span code_point_at(const char *text);

/* The symbol with this very name, or -1. */
int symbol_spelled(const Alphabet *alphabet, Span name);

typedef struct {
    Code code;  /* the symbols, up to MAX_LENGTH of them */
    int length; /* how many the text has, which may be more */
    int gaps;   /* the runs of dashes, commas and spaces */
} Scanned;

/* Reads any number of symbols, in the forms that `code_scan` lists. */
hb_status symbols_scan(const Alphabet *alphabet, const Unicode *unicode, const char *text,
                       Scanned *read, hb_error *error);
