#include "game/code.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char ALPHABET[] = "0123456789abcdefghijklmnopqrstuvwxyz";

ShortText code_text(Code code, int length) {
    ShortText out = {{0}};
    for (int place = 0; place < length && code != NO_CODE; place++)
        out.text[place] = ALPHABET[code_symbol(code, place)];
    return out;
}

int symbol_value(char character) {
    if (character >= '0' && character <= '9')
        return character - '0';
    int letter = tolower((unsigned char)character);
    return letter >= 'a' && letter <= 'z' ? 10 + letter - 'a' : -1;
}

bool code_has_repeat(Code code, int length) {
    uint64_t seen = 0;
    for (int place = 0; place < length; place++)
        seen |= UINT64_C(1) << code_symbol(code, place);
    return __builtin_popcountll(seen) < length;
}

int code_compare(const void *left, const void *right) {
    Code a = *(const Code *)left;
    Code b = *(const Code *)right;
    return (a > b) - (a < b);
}

int code_find(const Code *codes, int count, Code code) {
    const Code *found = count ? bsearch(&code, codes, count, sizeof code, code_compare) : NULL;
    return found ? (int)(found - codes) : -1;
}
