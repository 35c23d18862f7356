#include "engine/game/code.h"

#include <stdlib.h>

#include "engine/system/ascii.h"

static const char ALPHABET[] = "0123456789abcdefghijklmnopqrstuvwxyz";

ShortText code_text(Code code, int length) {
    ShortText out = {{0}};
    char *at = out.text;
    for (int place = 0; place < length && code != NO_CODE; place++) {
        const int symbol = code_symbol(code, place);
        if (symbol >= PLAIN_SYMBOLS)
            *at++ = (char)(0xc4 + symbol / 64);
        *at++ = (char)(symbol < PLAIN_SYMBOLS ? ALPHABET[symbol] : 0x80 + symbol % 64);
    }
    return out;
}

int symbol_value(char character) {
    if (ascii_is_digit(character))
        return character - '0';
    return ascii_is_letter(character) ? 10 + ascii_lower(character) - 'a' : -1;
}

bool code_has_repeat(Code code, int length) {
    bool seen[UINT8_MAX + 1]; /* only the code's own symbols are cleared */
    for (int place = 0; place < length; place++)
        seen[code_symbol(code, place)] = false;
    bool repeat = false;
    for (int place = 0; place < length; place++, code <<= 8) {
        repeat |= seen[code_symbol(code, 0)];
        seen[code_symbol(code, 0)] = true;
    }
    return repeat;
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
