/* Case, for the program's own words. `tolower` and `strcasecmp` follow the locale, which a host of
 * the library may have set: in Turkish, HIT is not hit. */
#pragma once

#include <stdbool.h>
#include <string.h>

#define ASCII_DIGITS "0123456789"

static inline bool ascii_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline char ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline char ascii_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static inline bool ascii_is_letter(char character) {
    return ascii_lower(character) != ascii_upper(character);
}

static inline bool starts_in_any_case(const char *text, const char *start) {
    for (; *start; text++, start++)
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it reads on past a zero byte. */
        if (ascii_lower(*text) != ascii_lower(*start))
            return false;
    return true;
}

static inline bool equal_in_any_case(const char *text, const char *word) {
    return starts_in_any_case(text, word) && strlen(text) == strlen(word);
}
