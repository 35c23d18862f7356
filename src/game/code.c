#include "game/code.h"

#include <stdlib.h>

#include "base/ascii.h"

static const char ALPHABET[] = "0123456789abcdefghijklmnopqrstuvwxyz";

ShortText code_text(Code code, int length) {
    ShortText out = {{0}};
    for (int place = 0; place < length && code != NO_CODE; place++)
        out.text[place] = ALPHABET[code_symbol(code, place)];
    return out;
}

int symbol_value(char character) {
    if (ascii_is_digit(character))
        return character - '0';
    return ascii_is_letter(character) ? 10 + ascii_lower(character) - 'a' : -1;
}

bool code_has_repeat(Code code, int length) {
    for (int place = 1; place < length; place++)
        for (int earlier = 0; earlier < place; earlier++)
            if (code_symbol(code, earlier) == code_symbol(code, place))
                return true;
    return false;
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
