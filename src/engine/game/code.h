/* Codes. Needs only libc, because the companion solver links it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/system/error.h"

enum { MAX_LENGTH = 16, MAX_SYMBOLS = 255, MAX_CODES = 1 << 24 };
#define MAX_CODES_TEXT "16,777,216"

/* `0-9a-z`, the symbols that need no alphabet to name them. */
enum { PLAIN_SYMBOLS = 36 };

/* One symbol a byte, the first highest and unused places zero, so that codes of one length compare
 * as their strings do:  "3a17" is 0x030a0107 and twelve bytes of zeros. It is aligned as a word is,
 * which keeps the structs that hold one small. */
typedef unsigned __int128 Code __attribute__((aligned(8)));
#define NO_CODE (~(Code)0)

/* Shifts of half a code are much quicker. */
enum { HALF_LENGTH = MAX_LENGTH / 2 };

static inline int shift_in_half(int place) {
    return 8 * (HALF_LENGTH - 1 - (int)((unsigned)place % HALF_LENGTH));
}

static inline int code_symbol(Code code, int place) {
    const uint64_t half = (uint64_t)(place < HALF_LENGTH ? code >> 64 : code);
    return (int)(half >> shift_in_half(place) & 0xff);
}

/* Codes are built by or-ing these together. */
static inline Code code_with(int symbol, int place) {
    const Code half = (uint64_t)symbol << shift_in_half(place);
    return place < HALF_LENGTH ? half << 64 : half;
}

/* Returned by value, so that `code_text(code, length).text` can go straight into printf. */
typedef struct {
    char text[2 * MAX_LENGTH + 1];
} ShortText;

/* One character a symbol, whatever the game's alphabet: `0-9a-z`, and for a higher symbol U+0100
 * plus its number. NO_CODE gives the empty string. */
ShortText code_text(Code code, int length);

/* 0 to 35 for `0-9a-z` in either case, else -1. */
int symbol_value(char character);

bool code_has_repeat(Code code, int length);

/* For qsort and bsearch. */
int code_compare(const void *left, const void *right);

/* The index of `code` among sorted codes, or -1. */
int code_find(const Code *codes, int count, Code code);
