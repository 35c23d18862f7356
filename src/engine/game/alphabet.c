#include "engine/game/alphabet.h"

#include <string.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"

const Alphabet PLAIN_ALPHABET = {0};

static const char PLAIN_NAMES[PLAIN_SYMBOLS][2] = {
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c", "d", "e", "f", "g", "h",
    "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z"};

static const struct {
    const char *name;
    const char *initial;
    int colour;
} COLOURS[] = {{"red", "r", 0xd62828},    {"green", "g", 0x2a9d3f},   {"blue", "b", 0x1d5fd6},
               {"yellow", "y", 0xf5d000}, {"orange", "o", 0xf77f00},  {"white", "w", 0xffffff},
               {"black", "k", 0x000000},  {"purple", "p", 0x7b2cbf},  {"violet", "v", 0x9d6bdb},
               {"cyan", "c", 0x22c7d6},   {"magenta", "m", 0xd6249f}, {"brown", "n", 0x7f4f24},
               {"pink", "", 0xff9ec4},    {"grey", "", 0x8d8d8d},     {"gray", "", 0x8d8d8d},
               {"silver", "", 0xc0c0c0},  {"gold", "", 0xd4af37},     {"teal", "", 0x0f7f7f},
               {"lime", "", 0x9be22d},    {"navy", "", 0x14215e},     {"turquoise", "", 0x40e0d0}};

const char *symbol_name(const Alphabet *alphabet, int symbol) {
    return alphabet->count ? alphabet->names + alphabet->starts[symbol] : PLAIN_NAMES[symbol];
}

int symbol_named(const Alphabet *alphabet, const char *name) {
    for (int symbol = 0; symbol < alphabet_symbols(alphabet); symbol++)
        if (strcmp(symbol_name(alphabet, symbol), name) == 0)
            return symbol;
    return -1;
}

Alphabet alphabet_of_size(int symbols) {
    Alphabet alphabet = {.count = symbols, .long_names = symbols > PLAIN_SYMBOLS};
    for (int symbol = 0, used = 0; symbol < symbols; symbol++) {
        char *name = alphabet.names + used;
        alphabet.starts[symbol] = (uint16_t)used;
        used += 1 + (alphabet.long_names ? sprintf(name, "%d", symbol)
                                         : sprintf(name, "%s", PLAIN_NAMES[symbol]));
    }
    return alphabet;
}

AlphabetText alphabet_text(const Alphabet *alphabet) {
    AlphabetText out;
    memcpy(out.text, alphabet->names, sizeof out.text);
    for (int symbol = 1; symbol < alphabet->count; symbol++)
        out.text[alphabet->starts[symbol] - 1] = ',';
    return out;
}

bool alphabet_is_within_plain(const Alphabet *alphabet) {
    for (int symbol = 0; symbol < alphabet->count; symbol++)
        if (symbol_named(&PLAIN_ALPHABET, symbol_name(alphabet, symbol)) < 0)
            return false;
    return true;
}

bool alphabet_equal(const Alphabet *left, const Alphabet *right) {
    return memcmp(left->names, right->names, ALPHABET_SIZE) == 0;
}

static int colour_named(const Alphabet *alphabet, int symbol) {
    for (int i = 0; i < COUNT_OF(COLOURS); i++)
        if (equal_in_any_case(symbol_name(alphabet, symbol),
                              alphabet->long_names ? COLOURS[i].name : COLOURS[i].initial))
            return COLOURS[i].colour;
    return NO_COLOUR;
}

int symbol_colour(const Alphabet *alphabet, int symbol) {
    for (int other = 0; !alphabet->long_names && other < alphabet_symbols(alphabet); other++)
        if (colour_named(alphabet, other) == NO_COLOUR)
            return NO_COLOUR;
    return colour_named(alphabet, symbol);
}

CodeName code_name(const Alphabet *alphabet, Code code, int length) {
    CodeName out;
    char *at = out.text;
    for (int place = 0; place < length && code != NO_CODE; place++) {
        if (place && alphabet->long_names)
            *at++ = '-';
        for (const char *name = symbol_name(alphabet, code_symbol(code, place)); *name;)
            *at++ = *name++;
    }
    *at = '\0';
    return out;
}

/* Terminals agree on a cube of 6 x 6 x 6 colours, numbered from 16 (black) to 231 (white). */
static void paint(FILE *stream, const char *text, int colour) {
    const int red = (colour >> 16) / 48;
    const int green = (colour >> 8 & 0xff) / 48;
    const int blue = (colour & 0xff) / 48;
    const bool light = 3 * red + 6 * green + blue >= 22;
    fprintf(stream, "\033[38;5;%d;48;5;%dm%s\033[0m", light ? 16 : 231,
            16 + 36 * red + 6 * green + blue, text);
}

void code_paint(FILE *stream, const Alphabet *alphabet, Code code, int length) {
    for (int place = 0; place < length && code != NO_CODE; place++) {
        const int symbol = code_symbol(code, place);
        const int colour = symbol_colour(alphabet, symbol);
        if (place && alphabet->long_names)
            fputc('-', stream);
        if (colour == NO_COLOUR)
            fputs(symbol_name(alphabet, symbol), stream);
        else
            paint(stream, symbol_name(alphabet, symbol), colour);
    }
}
