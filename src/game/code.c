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

static hb_status check_symbol(const char *text, char character, int symbols, hb_error *error) {
    int symbol = symbol_value(character);
    if (symbol >= symbols)
        return FAIL(error, "'%c' in '%.40s' is out of range: this game's symbols are 0 to %c",
                    character, text, ALPHABET[symbols - 1]);
    if (symbol >= 0)
        return HB_OK;
    if (isprint((unsigned char)character))
        return FAIL(error, "'%c' in '%.40s' is not a symbol (0-9, a-z)", character, text);
    return FAIL(error, "byte 0x%02x is not a symbol (0-9, a-z)", (unsigned char)character);
}

hb_status code_parse(const char *text, int length, int symbols, Code *code, hb_error *error) {
    for (const char *at = text; *at; at++)
        if (check_symbol(text, *at, symbols, error))
            return HB_ERROR;
    if (strlen(text) != (size_t)length)
        return FAIL(error, "'%.40s' has %zu symbols, but the codes of this game have %d", text,
                    strlen(text), length);
    *code = 0;
    for (int place = 0; place < length; place++)
        *code |= code_with(symbol_value(text[place]), place);
    return HB_OK;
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
