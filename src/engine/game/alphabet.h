/* The names of a game's symbols, in which its codes are shown and read. A Code holds only the
 * symbols' numbers.
 * Naming needs only libc. Reading needs utf8proc, so it is in alphabet_read.c and code_read.c. */
#pragma once

#include <stdio.h>

#include "engine/game/code.h"

enum { MAX_SYMBOL_NAME = 40, ALPHABET_SIZE = 11 * MAX_SYMBOLS + 4 };

/* All zero is the plain alphabet, `0-9a-z`, which nobody has named. */
typedef struct {
    int count;
    bool long_names; /* some name has several code points, so a code has dashes between them */
    bool turkish;    /* a name has ı or İ, so I is no capital of i */
    uint16_t starts[MAX_SYMBOLS];
    char names[ALPHABET_SIZE]; /* one after another, each with its terminator */
} Alphabet;

extern const Alphabet PLAIN_ALPHABET;

static inline int alphabet_symbols(const Alphabet *alphabet) {
    return alphabet->count ? alphabet->count : PLAIN_SYMBOLS;
}

/* Reads `1-6`, `а-я`, `rgbyow` or `red,green,blue`. No name holds a space, a comma or a control
 * character, but any may hold `<`, `"` or `=`. */
hb_status alphabet_parse(const char *text, Alphabet *alphabet, hb_error *error);

/* Reads `alphabet_text` back from a table. The names are taken byte for byte, even those that
 * `alphabet_parse` would refuse, because the table's hashes are of them. */
hb_status alphabet_restore(const char *text, Alphabet *alphabet, hb_error *error);

/* Adds the new letters and digits of `word`, in lower case. The alphabet stays sorted by code
 * point, so that letters added by another list do not change this list's order, and hence its hash.
 */
hb_status alphabet_learn(Alphabet *alphabet, const char *word, bool turkish, hb_error *error);

/* The first `symbols` of `0-9a-z`, as an alphabet that has been named. If those are too few, it is
 * the numbers from 0. */
Alphabet alphabet_of_size(int symbols);

typedef struct {
    char text[ALPHABET_SIZE];
} AlphabetText;

/* The names with commas between them. Empty if it is plain. */
AlphabetText alphabet_text(const Alphabet *alphabet);

/* Whether every name is one of `0-9a-z`. */
bool alphabet_is_within_plain(const Alphabet *alphabet);

bool alphabet_equal(const Alphabet *left, const Alphabet *right);

const char *symbol_name(const Alphabet *alphabet, int symbol);

/* The symbol with this very name, or -1. */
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

/* Reads a code of any length, in either case and any normal form. If the alphabet is not plain,
 * dashes, commas or spaces may part all its symbols. Long names may be cut to any clear prefix, or
 * to a run of initials. A code that is only too long leaves its `length`; any other failure, 0. */
hb_status code_scan(const Alphabet *alphabet, const char *text, Code *code, int *length,
                    hb_error *error);

/* The same, for exactly `length` symbols, each below `symbols`. Gaps may be anywhere. */
hb_status code_read(const Alphabet *alphabet, const char *text, int length, int symbols, Code *code,
                    hb_error *error);

static inline hb_status code_parse(const char *text, int length, int symbols, Code *code,
                                   hb_error *error) {
    return code_read(&PLAIN_ALPHABET, text, length, symbols, code, error);
}
