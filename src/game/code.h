/* Codes. Needs only libc, because the companion solver links it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { MAX_LENGTH = 6, MAX_SYMBOLS = 36, MAX_CODES = 65536 };

/* `0-9a-z`, the symbols that need no alphabet to name them. */
enum { PLAIN_SYMBOLS = 36 };

/* One symbol a byte, the first in byte 5 and unused places zero, so that codes of one length
 * compare as their strings do:  "3a17" is 0x0000030a01070000. */
typedef uint64_t Code;
#define NO_CODE UINT64_MAX

static inline int code_symbol(Code code, int place) {
    return (int)(code >> 8 * (MAX_LENGTH - 1 - place) & 0xff);
}

/* Codes are built by or-ing these together. */
static inline Code code_with(int symbol, int place) {
    return (Code)symbol << 8 * (MAX_LENGTH - 1 - place);
}

/* Returned by value, so that `code_text(code, length).text` can go straight into printf. */
typedef struct {
    char text[8];
} ShortText;

/* In `0-9a-z`, whatever the game's alphabet. NO_CODE gives the empty string. */
ShortText code_text(Code code, int length);

/* 0 to 35 for `0-9a-z` in either case, else -1. */
int symbol_value(char character);

bool code_has_repeat(Code code, int length);

/* For qsort and bsearch. */
int code_compare(const void *left, const void *right);

/* The index of `code` among sorted codes, or -1. */
int code_find(const Code *codes, int count, Code code);
