/* From text to an alphabet: as a user types it, as a table stores it, or as words imply it. */
#include <string.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "files/text/unicode.h"

/* A range lies within one of these. Elsewhere Unicode's order is not the one that people know. */
static const char *const ORDERED_RUNS[] = {ASCII_DIGITS,
                                           "abcdefghijklmnopqrstuvwxyz",
                                           "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                           "αβγδεζηθικλμνξοπρστυφχψω",
                                           "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
                                           "абвгдежзийклмнопрстуфхцчшщъыьэюя",
                                           "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"};

/* What keyboards and word processors put for the dash of a range, and for a comma. */
static const char RANGE_SIGNS[] = "-‐‑‒–—―−－~～〜…";
static const char FALSE_COMMAS[] = "，、،;；:";

static size_t bytes_used(const Alphabet *alphabet) {
    const int last = alphabet->count - 1;
    return last < 0 ? 0 : alphabet->starts[last] + strlen(symbol_name(alphabet, last)) + 1;
}

static hb_status append_name(Alphabet *alphabet, Span name, hb_error *error) {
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
    if (alphabet->count && symbol_spelled(alphabet, name) >= 0)
        return FAIL(error, "the alphabet has '%.*s' twice", name.size, name.start);
    if (alphabet->count == MAX_SYMBOLS)
        return FAIL(error, "the alphabet is past the limit of %d symbols", MAX_SYMBOLS);
    alphabet->starts[alphabet->count++] = (uint16_t)used;
    const char *stored = memcpy(alphabet->names + used, name.start, name.size);
    alphabet->long_names |= code_point_at(stored).size < name.size;
    alphabet->turkish |= unicode_is_turkish(stored);
    return HB_OK;
}

/* Joins accents to their letters, but leaves a lone code point as it was typed. */
static hb_status append_composed(Alphabet *alphabet, Span name, hb_error *error) {
    const NormalText composed = unicode_compose(name);
    const bool lone = !name.size || code_point_at(name.start).size == name.size;
    return append_name(alphabet, lone || *name.start == ' ' ? name : span_of(composed.text), error);
}

/* Where `characters` has this one, or NULL. */
static const char *find_character(const char *characters, Span character) {
    for (const char *at = characters; *at; at += code_point_at(at).size)
        if (code_point_at(at).size == character.size &&
            memcmp(at, character.start, character.size) == 0)
            return at;
    return NULL;
}

static Span character_after(Span character) {
    return unicode_character(character.start + character.size);
}

static bool is_punctuation(Span character) {
    return character.size == 1 && symbol_value(*character.start) < 0;
}

/* Whether the next character is one of `signs`, and stands between two symbols. The dash of +-* is
 * a symbol itself. */
static bool is_followed_by(Span first, const char *signs) {
    const Span sign = character_after(first);
    const Span last = character_after(sign);
    return last.size && find_character(signs, sign) && !is_punctuation(first) &&
           !is_punctuation(last);
}

/* Moves `*first` to the range's last character. */
static hb_status append_range(Alphabet *alphabet, Span *first, hb_error *error) {
    const Span last = character_after(character_after(*first));
    const Span range = {first->start, (int)(last.start + last.size - first->start)};
    if (ascii_is_digit(*last.start) && ascii_is_digit(last.start[1]))
        return FAIL(error, "a range joins single characters, as in 1-6: write numbers of several "
                           "digits out, as in 8,9,10");
    for (int run = 0; run < COUNT_OF(ORDERED_RUNS) && !is_followed_by(last, RANGE_SIGNS); run++) {
        const char *from = find_character(ORDERED_RUNS[run], *first);
        const char *to = find_character(ORDERED_RUNS[run], last);
        if (!from || !to)
            continue;
        if (from > to)
            return FAIL(error, "the range %.*s runs backwards: write its symbols out", range.size,
                        range.start);
        for (; from <= to; from += code_point_at(from).size)
            if (append_name(alphabet, code_point_at(from), error))
                return HB_ERROR;
        *first = last;
        return HB_OK;
    }
    return FAIL(error,
                "%.*s is not a range within 0-9, a-z, α-ω or а-я, in one case: write 0-9A-F for "
                "two ranges, or put commas between all the symbols",
                range.size, range.start);
}

static hb_status append_characters(Alphabet *alphabet, const char *text, hb_error *error) {
    const size_t size = strlen(text);
    if (size && size <= 2 && strspn(text, ASCII_DIGITS) == size && *text != '0')
        return FAIL(error,
                    "%s could be the symbols or their number: give --symbols %s, or name them as "
                    "in 1-6 or 1,2",
                    text, text);
    if (size > 2 && *text == '[' && text[size - 1] == ']')
        return FAIL(error, "leave out the brackets, or put commas between all the symbols");
    for (Span at = unicode_character(text); at.size; at = character_after(at)) {
        if (is_followed_by(at, FALSE_COMMAS))
            return FAIL(error, "put plain commas between all the symbols, as in red,green,blue");
        if (is_followed_by(at, RANGE_SIGNS) ? append_range(alphabet, &at, error)
                                            : append_composed(alphabet, at, error))
            return HB_ERROR;
    }
    return alphabet->count ? HB_OK : FAIL(error, "the alphabet is empty");
}

static hb_status append_name_or_range(Alphabet *alphabet, Span name, hb_error *error) {
    const char *end = name.start + name.size;
    Span first = unicode_character(name.start);
    const Span third = character_after(character_after(first));
    if (third.start + third.size == end && is_followed_by(first, RANGE_SIGNS))
        return append_range(alphabet, &first, error);
    for (Span at = first; at.start < end; at = character_after(at))
        if (ascii_is_digit(*at.start) && is_followed_by(at, RANGE_SIGNS))
            return FAIL(error, "a range joins single characters, as in 1-6: write %.*s out",
                        name.size, name.start);
    return append_composed(alphabet, name, error);
}

typedef hb_status Appender(Alphabet *alphabet, Span name, hb_error *error);

static hb_status append_between_commas(Alphabet *alphabet, const char *text, Appender *append,
                                       hb_error *error) {
    for (const char *at = text;; at++) {
        at += strspn(at, " ");
        Span name = {at, (int)strcspn(at, ",")};
        at += name.size;
        while (name.size && name.start[name.size - 1] == ' ')
            name.size--;
        if (append(alphabet, name, error))
            return HB_ERROR;
        if (!*at)
            break;
    }
    return HB_OK;
}

static hb_status check_dashes(const Alphabet *alphabet, hb_error *error) {
    for (int symbol = 0; alphabet->long_names && symbol < alphabet->count; symbol++)
        if (strchr(symbol_name(alphabet, symbol), '-'))
            return FAIL(error, "the name '%s' holds a dash, which parts the names in a code: use _",
                        symbol_name(alphabet, symbol));
    return HB_OK;
}

/* Each name must be one that a person can see, and tell from the others in either case. The final
 * sigma shares its capital with σ, but may be a symbol beside it. */
static hb_status check_names(const Alphabet *alphabet, hb_error *error) {
    for (int symbol = 0; symbol < alphabet->count; symbol++) {
        const char *name = symbol_name(alphabet, symbol);
        if (!unicode_is_visible(span_of(name)))
            return FAIL(error, "symbol %d of the alphabet is invisible, or is not UTF-8",
                        symbol + 1);
        const NormalText folded = unicode_fold(span_of(name), alphabet->turkish);
        for (int earlier = 0; earlier < symbol && strcmp(name, "ς") != 0; earlier++) {
            const char *other = symbol_name(alphabet, earlier);
            if (strcmp(other, "ς") != 0 &&
                strcmp(folded.text, unicode_fold(span_of(other), alphabet->turkish).text) == 0)
                return FAIL(error, "the alphabet has '%s' twice", name);
        }
    }
    return check_dashes(alphabet, error);
}

hb_status alphabet_parse(const char *text, Alphabet *alphabet, hb_error *error) {
    *alphabet = PLAIN_ALPHABET;
    if (strchr(text, ',') ? append_between_commas(alphabet, text, append_name_or_range, error)
                          : append_characters(alphabet, text, error))
        return HB_ERROR;
    return check_names(alphabet, error);
}

hb_status alphabet_restore(const char *text, Alphabet *alphabet, hb_error *error) {
    /* hitblow writes commas between the symbols. So several symbols without commas were typed by a
     * person. */
    if (!strchr(text, ',') && text[code_point_at(text).size] && text[unicode_character(text).size])
        return alphabet_parse(text, alphabet, error);
    *alphabet = PLAIN_ALPHABET;
    if (append_between_commas(alphabet, text, append_name, error))
        return HB_ERROR;
    return check_dashes(alphabet, error);
}

static hb_status insert_name(Alphabet *alphabet, const char *name, hb_error *error) {
    const Alphabet old = *alphabet;
    int place = 0;
    while (place < old.count && strcmp(symbol_name(&old, place), name) < 0)
        place++;
    *alphabet = PLAIN_ALPHABET;
    for (int symbol = 0; symbol <= old.count; symbol++) {
        const char *next = symbol == place ? name : symbol_name(&old, symbol - (symbol > place));
        if (append_name(alphabet, span_of(next), error))
            return HB_ERROR;
    }
    return HB_OK;
}

hb_status alphabet_learn(Alphabet *alphabet, const char *word, bool turkish, hb_error *error) {
    const NormalText folded = unicode_fold(span_of(word), turkish);
    for (Span at = unicode_character(folded.text); at.size; at = character_after(at))
        if (!is_punctuation(at) && (!alphabet->count || symbol_spelled(alphabet, at) < 0) &&
            insert_name(alphabet, unicode_compose(at).text, error))
            return HB_ERROR;
    return HB_OK;
}
