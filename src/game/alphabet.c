#include "game/alphabet.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"

const Alphabet PLAIN_ALPHABET = {0};

static const char PLAIN_NAMES[MAX_SYMBOLS][2] = {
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

/* A stretch of a longer text. */
typedef struct {
    const char *start;
    int size;
} Span;

/* In UTF-8, whatever the locale: the same files must give the same game everywhere. */
static Span character_at(const char *text) {
    int size = 1;
    while ((text[size] & 0xc0) == 0x80)
        size++;
    return (Span){text, size};
}

static int symbol_count(const Alphabet *alphabet) {
    return alphabet->count ? alphabet->count : MAX_SYMBOLS;
}

const char *symbol_name(const Alphabet *alphabet, int symbol) {
    return alphabet->count ? alphabet->names + alphabet->starts[symbol] : PLAIN_NAMES[symbol];
}

/* The first symbol from `from` on whose name begins with `prefix`, or -1. */
static int next_with_prefix(const Alphabet *alphabet, Span prefix, int from) {
    for (int symbol = from; symbol < symbol_count(alphabet); symbol++)
        if (strncasecmp(symbol_name(alphabet, symbol), prefix.start, prefix.size) == 0)
            return symbol;
    return -1;
}

static int find_name(const Alphabet *alphabet, Span name) {
    if (!alphabet->count)
        return name.size == 1 ? symbol_value(*name.start) : -1;
    int symbol = next_with_prefix(alphabet, name, 0);
    while (symbol >= 0 && symbol_name(alphabet, symbol)[name.size])
        symbol = next_with_prefix(alphabet, name, symbol + 1);
    return symbol;
}

int symbol_named(const Alphabet *alphabet, const char *name) {
    return find_name(alphabet, (Span){name, (int)strlen(name)});
}

static size_t bytes_used(const Alphabet *alphabet) {
    const int last = alphabet->count - 1;
    return last < 0 ? 0 : alphabet->starts[last] + strlen(symbol_name(alphabet, last)) + 1;
}

static hb_status add_name(Alphabet *alphabet, Span name, hb_error *error) {
    const size_t used = bytes_used(alphabet);
    if (name.size == 0)
        return FAIL(error, "a name in the alphabet is empty");
    if (name.size > MAX_SYMBOL_NAME || used + name.size >= ALPHABET_SIZE)
        return FAIL(error, "the alphabet is too long: the limits are %d bytes a name and %d in all",
                    MAX_SYMBOL_NAME, ALPHABET_SIZE - 1);
    for (int i = 0; i < name.size; i++)
        if ((unsigned char)name.start[i] <= ' ' || name.start[i] == '\x7f')
            return FAIL(error, "a name in the alphabet holds a space or a control character: part "
                               "the names with commas, and write light_blue for light blue");
    if (alphabet->count && find_name(alphabet, name) >= 0)
        return FAIL(error, "the alphabet has '%.*s' twice", name.size, name.start);
    if (alphabet->count == MAX_SYMBOLS)
        return FAIL(error, "the alphabet is past the limit of %d symbols", MAX_SYMBOLS);
    alphabet->starts[alphabet->count++] = (uint16_t)used;
    memcpy(alphabet->names + used, name.start, name.size);
    alphabet->long_names |= character_at(name.start).size < name.size;
    return HB_OK;
}

static bool is_range(const unsigned char *at) {
    return at[1] == '-' && at[0] < 0x80 && at[2] < 0x80 &&
           ((isdigit(at[0]) && isdigit(at[2])) || (islower(at[0]) && islower(at[2])) ||
            (isupper(at[0]) && isupper(at[2])));
}

static hb_status add_range(Alphabet *alphabet, const char *range, hb_error *error) {
    if (range[0] > range[2])
        return FAIL(error, "the range %.3s runs backwards: write its symbols out", range);
    for (char name[2] = {range[0]}; name[0] <= range[2]; name[0]++)
        if (add_name(alphabet, (Span){name, 1}, error))
            return HB_ERROR;
    return HB_OK;
}

static hb_status add_characters(Alphabet *alphabet, const char *text, hb_error *error) {
    for (const char *at = text; *at;) {
        const bool range = is_range((const unsigned char *)at);
        if (range && isdigit((unsigned char)at[2]) && isdigit((unsigned char)at[3]))
            return FAIL(error, "a range joins single characters, as in 1-6: write numbers of "
                               "several digits out, as in 8,9,10");
        if (range ? add_range(alphabet, at, error) : add_name(alphabet, character_at(at), error))
            return HB_ERROR;
        at += range ? 3 : character_at(at).size;
    }
    return alphabet->count ? HB_OK : FAIL(error, "the alphabet is empty");
}

static hb_status add_names(Alphabet *alphabet, const char *text, hb_error *error) {
    for (const char *at = text;; at++) {
        at += strspn(at, " ");
        Span name = {at, (int)strcspn(at, ",")};
        at += name.size;
        while (name.size && name.start[name.size - 1] == ' ')
            name.size--;
        const bool range = name.size == 3 && is_range((const unsigned char *)name.start);
        if (range ? add_range(alphabet, name.start, error) : add_name(alphabet, name, error))
            return HB_ERROR;
        if (!*at)
            return HB_OK;
    }
}

hb_status alphabet_parse(const char *text, Alphabet *alphabet, hb_error *error) {
    *alphabet = PLAIN_ALPHABET;
    if ((strchr(text, ',') ? add_names : add_characters)(alphabet, text, error))
        return HB_ERROR;
    for (int symbol = 0; alphabet->long_names && symbol < alphabet->count; symbol++)
        if (strchr(symbol_name(alphabet, symbol), '-'))
            return FAIL(error, "the name '%s' holds a dash, which parts the names in a code: use _",
                        symbol_name(alphabet, symbol));
    return HB_OK;
}

Alphabet alphabet_of_size(int symbols) {
    Alphabet alphabet = {.count = symbols};
    for (int symbol = 0; symbol < symbols; symbol++)
        alphabet.starts[symbol] = (uint16_t)(symbol * sizeof *PLAIN_NAMES);
    memcpy(alphabet.names, PLAIN_NAMES, symbols * sizeof *PLAIN_NAMES);
    return alphabet;
}

AlphabetText alphabet_text(const Alphabet *alphabet) {
    AlphabetText out;
    memcpy(out.text, alphabet->names, sizeof out.text);
    for (int symbol = 1; symbol < alphabet->count; symbol++)
        out.text[alphabet->starts[symbol] - 1] = ',';
    return out;
}

bool alphabet_equal(const Alphabet *left, const Alphabet *right) {
    return memcmp(left->names, right->names, ALPHABET_SIZE) == 0;
}

static int colour_named(const Alphabet *alphabet, int symbol) {
    for (int i = 0; i < COUNT_OF(COLOURS); i++)
        if (strcasecmp(symbol_name(alphabet, symbol),
                       alphabet->long_names ? COLOURS[i].name : COLOURS[i].initial) == 0)
            return COLOURS[i].colour;
    return NO_COLOUR;
}

int symbol_colour(const Alphabet *alphabet, int symbol) {
    for (int other = 0; !alphabet->long_names && other < symbol_count(alphabet); other++)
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

/* `text` is the whole code, for messages. */
static hb_status read_symbol(const Alphabet *alphabet, const char *text, Span word, int *symbol,
                             hb_error *error) {
    *symbol = find_name(alphabet, word);
    if (*symbol >= 0)
        return HB_OK;
    *symbol = next_with_prefix(alphabet, word, 0);
    if (*symbol < 0)
        return FAIL(error, "'%.*s' in '%.60s' is not a symbol (%s)",
                    word.size < MAX_SYMBOL_NAME ? word.size : MAX_SYMBOL_NAME, word.start, text,
                    alphabet->count ? alphabet_text(alphabet).text : "0-9, a-z");
    const int rival = next_with_prefix(alphabet, word, *symbol + 1);
    if (rival >= 0)
        return FAIL(error, "'%.*s' in '%.60s' could be %s or %s", word.size, word.start, text,
                    symbol_name(alphabet, *symbol), symbol_name(alphabet, rival));
    return HB_OK;
}

/* Counts past MAX_LENGTH, and keeps the symbols up to it. */
static hb_status scan(const Alphabet *alphabet, const char *text, Code *code, int *length,
                      hb_error *error) {
    const char *gaps = !alphabet->count ? "" : symbol_named(alphabet, "-") < 0 ? "-, \t" : ", \t";
    const bool by_words = alphabet->long_names &&
                          (strpbrk(text, gaps) ||
                           next_with_prefix(alphabet, (Span){text, (int)strlen(text)}, 0) >= 0);
    *code = 0;
    *length = 0;
    for (const char *at = text; *at; ++*length) {
        /* A gap that leads is no gap: -123 is not 123. */
        const int gap = by_words ? (int)strcspn(at, gaps) : 0;
        const Span word = gap ? (Span){at, gap} : character_at(at);
        int symbol = 0;
        if (read_symbol(alphabet, text, word, &symbol, error))
            return HB_ERROR;
        *code |= *length < MAX_LENGTH ? code_with(symbol, *length) : 0;
        at += word.size + strspn(at + word.size, gaps);
    }
    return HB_OK;
}

hb_status code_scan(const Alphabet *alphabet, const char *text, Code *code, int *length,
                    hb_error *error) {
    if (scan(alphabet, text, code, length, error))
        return HB_ERROR;
    if (*length > MAX_LENGTH)
        return FAIL(error, "'%.60s' has %d symbols: the limit is length %d", text, *length,
                    MAX_LENGTH);
    return *length ? HB_OK : FAIL(error, "the code is missing");
}

hb_status code_read(const Alphabet *alphabet, const char *text, int length, int symbols, Code *code,
                    hb_error *error) {
    Code read = 0;
    int count = 0;
    if (scan(alphabet, text, &read, &count, error))
        return HB_ERROR;
    for (int place = 0; place < count && place < MAX_LENGTH; place++)
        if (code_symbol(read, place) >= symbols)
            return FAIL(error, "'%s' in '%.60s' is out of range: this game's symbols are %s to %s",
                        symbol_name(alphabet, code_symbol(read, place)), text,
                        symbol_name(alphabet, 0), symbol_name(alphabet, symbols - 1));
    if (count != length)
        return FAIL(error, "'%.60s' has %d symbols, but the codes of this game have %d", text,
                    count, length);
    *code = read;
    return HB_OK;
}
