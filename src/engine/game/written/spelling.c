/* A name that is spelled exactly always wins, so that a stored table reads the same even if its
 * alphabet has both ä and Ä, or an accent as a symbol of its own. */
#include "engine/game/written/spelling.h"

#include <string.h>

Span span_of(const char *text) {
    return (Span){text, (int)strlen(text)};
}

Span code_point_at(const char *text) {
    int size = 1;
    while ((text[size] & 0xc0) == 0x80)
        size++;
    return (Span){text, size};
}

int symbol_spelled(const Alphabet *alphabet, Span name) {
    if (!alphabet->count)
        return name.size == 1 ? symbol_value(*name.start) : -1;
    for (int symbol = 0; symbol < alphabet->count; symbol++) {
        const char *own = symbol_name(alphabet, symbol);
        if (strncmp(own, name.start, name.size) == 0 && !own[name.size])
            return symbol;
    }
    return -1;
}

static bool starts_with_characters(const Unicode *unicode, const char *name, const char *prefix) {
    const size_t size = strlen(prefix);
    if (strncmp(name, prefix, size) != 0)
        return false;
    const char *at = name;
    while (at < name + size)
        at += unicode->character(at).size;
    return at == name + size;
}

/* The first symbol from `from` on whose folded name is `folded`, or begins with it; or -1. */
static int next_alike(const Alphabet *alphabet, const Unicode *unicode, const char *folded,
                      bool whole, int from) {
    for (int symbol = from; symbol < alphabet_symbols(alphabet); symbol++) {
        const NormalText name =
            unicode->fold(span_of(symbol_name(alphabet, symbol)), alphabet->turkish);
        if (whole ? strcmp(name.text, folded) == 0
                  : starts_with_characters(unicode, name.text, folded))
            return symbol;
    }
    return -1;
}

/* `text` is the whole code, for messages. `*symbol` is -1 for a mark that cannot be seen. */
static hb_status read_symbol(const Alphabet *alphabet, const Unicode *unicode, const char *text,
                             Span word, int *symbol, hb_error *error) {
    *symbol = symbol_spelled(alphabet, word);
    if (*symbol >= 0)
        return HB_OK;
    const NormalText folded = unicode->fold(word, alphabet->turkish);
    if (!*folded.text && (unsigned char)*word.start > ' ')
        return HB_OK;
    const bool whole = next_alike(alphabet, unicode, folded.text, true, 0) >= 0;
    *symbol = *folded.text ? next_alike(alphabet, unicode, folded.text, whole, 0) : -1;
    if (*symbol < 0)
        return FAIL(error, "'%.*s' in '%.60s' is not a symbol (%s)",
                    word.size < MAX_SYMBOL_NAME ? word.size : MAX_SYMBOL_NAME, word.start, text,
                    alphabet->count ? alphabet_text(alphabet).text : "0-9, a-z");
    const int rival = next_alike(alphabet, unicode, folded.text, whole, *symbol + 1);
    if (rival >= 0)
        return FAIL(error, "'%.*s' in '%.60s' could be %s or %s", word.size, word.start, text,
                    symbol_name(alphabet, *symbol), symbol_name(alphabet, rival));
    return HB_OK;
}

/* The longest name that starts with this character and goes on as the text does. So an alphabet
 * may have a conjunct such as स्ते as one symbol, though it is two characters. */
static Span longest_name_from(const Alphabet *alphabet, const Unicode *unicode, Span character) {
    Span name = character;
    for (Span run = character; run.size <= MAX_SYMBOL_NAME && run.start[run.size];) {
        run.size += unicode->character(run.start + run.size).size;
        name = symbol_spelled(alphabet, run) >= 0 ? run : name;
    }
    return name;
}

/* The next character; or only its first code point, if the alphabet names each of them. */
static Span next_character(const Alphabet *alphabet, const Unicode *unicode, const char *text) {
    const Span character = unicode->character(text);
    const Span first = code_point_at(text);
    if (first.size >= character.size)
        return first;
    for (const char *at = text; at < text + character.size; at += code_point_at(at).size)
        if (symbol_spelled(alphabet, code_point_at(at)) < 0)
            return longest_name_from(alphabet, unicode, character);
    return first;
}

/* Whether the text is one long name, or the start of one, and so not a run of initials. */
static bool is_one_name(const Alphabet *alphabet, const Unicode *unicode, const char *text) {
    return symbol_named(alphabet, text) >= 0 ||
           next_alike(alphabet, unicode, unicode->fold(span_of(text), alphabet->turkish).text,
                      false, 0) >= 0;
}

hb_status symbols_scan(const Alphabet *alphabet, const Unicode *unicode, const char *text,
                       Scanned *read, hb_error *error) {
    const char *gaps = !alphabet->count ? "" : symbol_named(alphabet, "-") < 0 ? "-, \t" : ", \t";
    const bool by_words =
        alphabet->long_names && (strpbrk(text, gaps) || is_one_name(alphabet, unicode, text));
    *read = (Scanned){0};
    for (const char *at = text; *at;) {
        /* Gaps are skipped only after a symbol, so that -123 is not read as 123. */
        const int size = by_words ? (int)strcspn(at, gaps) : 0;
        const Span word = size ? (Span){at, size} : next_character(alphabet, unicode, at);
        int symbol = 0;
        if (read_symbol(alphabet, unicode, text, word, &symbol, error))
            return HB_ERROR;
        if (symbol >= 0 && read->length++ < MAX_LENGTH)
            read->code |= code_with(symbol, read->length - 1);
        const size_t gap = strspn(at + word.size, gaps);
        read->gaps += gap > 0;
        at += word.size + gap;
    }
    return HB_OK;
}
