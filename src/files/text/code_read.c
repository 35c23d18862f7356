/* From text to a code. A name that is spelled exactly always wins, so that a stored table reads the
 * same even if its alphabet has both ä and Ä, or an accent as a symbol of its own. */
#include <string.h>

#include "engine/game/game.h"
#include "files/text/alphabet_read.h"
#include "files/text/unicode.h"

static bool starts_with_characters(const char *name, const char *prefix) {
    const size_t size = strlen(prefix);
    if (strncmp(name, prefix, size) != 0)
        return false;
    const char *at = name;
    while (at < name + size)
        at += unicode_character(at).size;
    return at == name + size;
}

/* The first symbol from `from` on whose folded name is `folded`, or begins with it; or -1. */
static int next_alike(const Alphabet *alphabet, const char *folded, bool whole, int from) {
    for (int symbol = from; symbol < alphabet_symbols(alphabet); symbol++) {
        const NormalText name =
            unicode_fold(span_of(symbol_name(alphabet, symbol)), alphabet->turkish);
        if (whole ? strcmp(name.text, folded) == 0 : starts_with_characters(name.text, folded))
            return symbol;
    }
    return -1;
}

/* `text` is the whole code, for messages. `*symbol` is -1 for a mark that cannot be seen. */
static hb_status read_symbol(const Alphabet *alphabet, const char *text, Span word, int *symbol,
                             hb_error *error) {
    *symbol = symbol_spelled(alphabet, word);
    if (*symbol >= 0)
        return HB_OK;
    const NormalText folded = unicode_fold(word, alphabet->turkish);
    if (!*folded.text && (unsigned char)*word.start > ' ')
        return HB_OK;
    const bool whole = next_alike(alphabet, folded.text, true, 0) >= 0;
    *symbol = *folded.text ? next_alike(alphabet, folded.text, whole, 0) : -1;
    if (*symbol < 0)
        return FAIL(error, "'%.*s' in '%.60s' is not a symbol (%s)",
                    word.size < MAX_SYMBOL_NAME ? word.size : MAX_SYMBOL_NAME, word.start, text,
                    alphabet->count ? alphabet_text(alphabet).text : "0-9, a-z");
    const int rival = next_alike(alphabet, folded.text, whole, *symbol + 1);
    if (rival >= 0)
        return FAIL(error, "'%.*s' in '%.60s' could be %s or %s", word.size, word.start, text,
                    symbol_name(alphabet, *symbol), symbol_name(alphabet, rival));
    return HB_OK;
}

/* The longest name that starts with this character and goes on as the text does. So an alphabet
 * may have a conjunct such as स्ते as one symbol, though it is two characters. */
static Span longest_name_from(const Alphabet *alphabet, Span character) {
    Span name = character;
    for (Span run = character; run.size <= MAX_SYMBOL_NAME && run.start[run.size];) {
        run.size += unicode_character(run.start + run.size).size;
        name = symbol_spelled(alphabet, run) >= 0 ? run : name;
    }
    return name;
}

/* The next character; or only its first code point, if the alphabet names each of them. */
static Span next_character(const Alphabet *alphabet, const char *text) {
    const Span character = unicode_character(text);
    const Span first = code_point_at(text);
    if (first.size >= character.size)
        return first;
    for (const char *at = text; at < text + character.size; at += code_point_at(at).size)
        if (symbol_spelled(alphabet, code_point_at(at)) < 0)
            return longest_name_from(alphabet, character);
    return first;
}

/* Whether the text is one long name, or the start of one, and so not a run of initials. */
static bool is_one_name(const Alphabet *alphabet, const char *text) {
    return symbol_named(alphabet, text) >= 0 ||
           next_alike(alphabet, unicode_fold(span_of(text), alphabet->turkish).text, false, 0) >= 0;
}

typedef struct {
    Code code;  /* the symbols up to MAX_LENGTH */
    int length; /* counts past it */
    int gaps;
} Scanned;

static hb_status scan(const Alphabet *alphabet, const char *text, Scanned *read, hb_error *error) {
    const char *gaps = !alphabet->count ? "" : symbol_named(alphabet, "-") < 0 ? "-, \t" : ", \t";
    const bool by_words =
        alphabet->long_names && (strpbrk(text, gaps) || is_one_name(alphabet, text));
    *read = (Scanned){0};
    for (const char *at = text; *at;) {
        /* Gaps are skipped only after a symbol, so that -123 is not read as 123. */
        const int size = by_words ? (int)strcspn(at, gaps) : 0;
        const Span word = size ? (Span){at, size} : next_character(alphabet, at);
        int symbol = 0;
        if (read_symbol(alphabet, text, word, &symbol, error))
            return HB_ERROR;
        if (symbol >= 0 && read->length++ < MAX_LENGTH)
            read->code |= code_with(symbol, read->length - 1);
        const size_t gap = strspn(at + word.size, gaps);
        read->gaps += gap > 0;
        at += word.size + gap;
    }
    return HB_OK;
}

hb_status code_scan(const Alphabet *alphabet, const char *text, Code *code, int *length,
                    hb_error *error) {
    Scanned read;
    *length = 0;
    if (scan(alphabet, text, &read, error))
        return HB_ERROR;
    if (read.gaps && (read.gaps != read.length - 1 ||
                      (text[strlen(text) - 1] == '-' && symbol_named(alphabet, "-") < 0)))
        return FAIL(error, "'%.60s' is not a code: a dash or a space must part all its symbols",
                    text);
    *code = read.code;
    *length = read.length;
    if (*length > MAX_LENGTH)
        return FAIL(error, "'%.60s' has %d symbols: the limit is length %d", text, *length,
                    MAX_LENGTH);
    return *length ? HB_OK : FAIL(error, "the code is missing");
}

hb_status code_read(const Alphabet *alphabet, const char *text, int length, int symbols, Code *code,
                    hb_error *error) {
    Scanned read;
    if (scan(alphabet, text, &read, error))
        return HB_ERROR;
    for (int place = 0; place < read.length && place < MAX_LENGTH; place++)
        if (code_symbol(read.code, place) >= symbols)
            return FAIL(error, "'%s' in '%.60s' is out of range: this game's symbols are %s to %s",
                        symbol_name(alphabet, code_symbol(read.code, place)), text,
                        symbol_name(alphabet, 0), symbol_name(alphabet, symbols - 1));
    if (read.length != length)
        return FAIL(error, "'%.60s' has %d symbols, but the codes of this game have %d", text,
                    read.length, length);
    *code = read.code;
    return HB_OK;
}

hb_status game_parse_code(const Game *game, const char *text, Code *code, hb_error *error) {
    return code_read(&game->name.alphabet, text, game->rules.length, game->symbols, code, error);
}

hb_status game_parse_guess(const Game *game, const char *text, Code *guess, hb_error *error) {
    if (game_parse_code(game, text, guess, error))
        return HB_ERROR;
    if (code_find(game->guesses, game->guess_count, *guess) >= 0)
        return HB_OK;
    const CodeName name = game_code_name(game, *guess);
    if (game->no_leading_zero && code_symbol(*guess, 0) == symbol_named(&game->name.alphabet, "0"))
        return FAIL(error, "%s starts with 0, which the guesses of this game may not", name.text);
    if (strncmp(game->name.guesses, "distinct", strlen("distinct")) == 0)
        return FAIL(error, "%s repeats a symbol, which the guesses of this game may not",
                    name.text);
    return FAIL(error, "%s is not among the guesses of this game (%s)", name.text,
                game->name.guesses);
}
