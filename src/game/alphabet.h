/* The names of a game's symbols, in which its codes are shown and read. A Code holds only the
 * symbols' numbers. Needs only libc, because the companion solver links it. */
#pragma once

#include <stdio.h>

#include "game/code.h"

enum { MAX_SYMBOL_NAME = 40, ALPHABET_SIZE = 400 };

/* All zero is the plain alphabet, `0-9a-z`, which nobody has named. */
typedef struct {
    int count;
    bool long_names; /* some name has several characters, so a code has dashes between them */
    uint16_t starts[MAX_SYMBOLS];
    char names[ALPHABET_SIZE]; /* one after another, each with its terminator */
} Alphabet;

extern const Alphabet PLAIN_ALPHABET;

/* Reads `1-6`, `rgbyow` or `red,green,blue`. No name holds a space, a comma or a control
 * character, but any may hold `<`, `"` or `=`. */
hb_status alphabet_parse(const char *text, Alphabet *alphabet, hb_error *error);

/* The first `symbols` of `0-9a-z`, as an alphabet that has been named. */
Alphabet alphabet_of_size(int symbols);

typedef struct {
    char text[ALPHABET_SIZE];
} AlphabetText;

/* The names with commas between them, which `alphabet_parse` reads back. Empty if it is plain. */
AlphabetText alphabet_text(const Alphabet *alphabet);

bool alphabet_equal(const Alphabet *left, const Alphabet *right);

const char *symbol_name(const Alphabet *alphabet, int symbol);

/* The symbol with this very name, in either case, or -1. */
int symbol_named(const Alphabet *alphabet, const char *name);

/* 0xRRGGBB for `red`, and for `r` where every symbol is the initial of a colour. */
enum { NO_COLOUR = -1 };
int symbol_colour(const Alphabet *alphabet, int symbol);

/* Returned by value, so that `code_name(alphabet, code, length).text` can go into printf. */
typedef struct {
    char text[MAX_LENGTH * (MAX_SYMBOL_NAME + 1)];
} CodeName;

/* `1122`, `rrgg` or `red-red-green-green`. NO_CODE gives the empty string. */
CodeName code_name(const Alphabet *alphabet, Code code, int length);

/* Writes the same for a terminal, with the name of each colour on that colour. */
void code_paint(FILE *stream, const Alphabet *alphabet, Code code, int length);

/* Reads a code of any length, in either case. Symbols may be parted by dashes, commas or spaces if
 * the alphabet is not plain. Long names may be cut to any clear prefix, or to a run of initials. */
hb_status code_scan(const Alphabet *alphabet, const char *text, Code *code, int *length,
                    hb_error *error);

/* The same, for exactly `length` symbols, each below `symbols`. */
hb_status code_read(const Alphabet *alphabet, const char *text, int length, int symbols, Code *code,
                    hb_error *error);

static inline hb_status code_parse(const char *text, int length, int symbols, Code *code,
                                   hb_error *error) {
    return code_read(&PLAIN_ALPHABET, text, length, symbols, code, error);
}
