#include "files/text/unicode.h"

#include <string.h>

#include <utf8proc.h>

#include "engine/system/array.h"
#include "engine/system/ascii.h"

typedef utf8proc_int32_t Point;

enum { DOTLESS_I = 0x131, JOINER = 0x200d };

/* Returns its size, which is negative if it is not UTF-8. */
static int read_point(const char *text, Point *point) {
    return (int)utf8proc_iterate((const utf8proc_uint8_t *)text,
                                 (utf8proc_ssize_t)strnlen(text, sizeof *point), point);
}

/* Most lists are plain ASCII, which needs no look-up in Unicode's tables. */
static bool is_printable_ascii(char byte) {
    return byte >= ' ' && byte <= '~';
}

static bool is_between(Point point, utf8proc_category_t first, utf8proc_category_t last) {
    return utf8proc_category(point) >= first && utf8proc_category(point) <= last;
}

static bool is_half_flag(Point point) {
    return point >= 0x1f1e6 && point <= 0x1f1ff;
}

/* Whether `point` belongs to the same character as `last`. Unicode's own rules for graphemes are
 * not used, because they change: 15.1 joined Indic conjuncts, which made one list two games. */
static bool is_attached(Point last, Point point) {
    static const Point RANGES[][2] = {
        {0x0e33, 0x0e33},   {0x0eb3, 0x0eb3}, /* the vowel AM of Thai and Lao */
        {0x1160, 0x11ff},   {0xd7b0, 0xd7ff}, /* the vowels and finals of a Hangul syllable */
        {0x200c, JOINER},                     /* the two joiners */
        {0xff9e, 0xff9f},                     /* the voicing marks of half-width kana */
        {0x1f3fb, 0x1f3ff},                   /* skin tones */
        {0xe0020, 0xe007f},                   /* the tags of a regional flag */
    };
    for (int i = 0; i < COUNT_OF(RANGES); i++)
        if (point >= RANGES[i][0] && point <= RANGES[i][1])
            return true;
    const utf8proc_category_t category = utf8proc_category(point);
    return is_between(point, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME) ||
           (last == JOINER &&
            (category == UTF8PROC_CATEGORY_SO || category == UTF8PROC_CATEGORY_SM));
}

Span unicode_character(const char *text) {
    if (!*text || (is_printable_ascii(*text) && (!text[1] || is_printable_ascii(text[1]))))
        return (Span){text, *text != '\0'};
    Point last = 0;
    Point next = 0;
    int size = read_point(text, &last);
    if (size < 0)
        return (Span){text, 1};
    bool half_flag = is_half_flag(last);
    for (int more = 0; (more = read_point(text + size, &next)) > 0; last = next) {
        if (!is_attached(last, next) && !(half_flag && is_half_flag(next)))
            break;
        half_flag = false;
        size += more;
    }
    return (Span){text, size};
}

bool unicode_is_visible(Span text) {
    for (int at = 0, size = 0; at < text.size; at += size) {
        Point point = 0;
        size = read_point(text.start + at, &point);
        if (size <= 0 || is_between(point, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_CC) ||
            (at == 0 && utf8proc_get_property(point)->ignorable))
            return false;
    }
    return text.size > 0;
}

/* utf8proc knows no scripts, but these three keep to their blocks. */
Script unicode_script(const char *text) {
    if (is_printable_ascii(*text))
        return ascii_is_letter(*text) ? LATIN : NO_LETTER;
    Point point = 0;
    if (read_point(text, &point) <= 0 ||
        !is_between(point, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO))
        return NO_LETTER;
    if (point < 0x250)
        return LATIN;
    if (point >= 0x370 && point < 0x530)
        return point < 0x400 ? GREEK : CYRILLIC;
    return OTHER_SCRIPT;
}

/* Maps the code point as `options` say. Returns `otherwise` if it would become several. */
static Point map_point(Point point, utf8proc_option_t options, Point otherwise) {
    Point mapped = 0;
    return utf8proc_decompose_char(point, &mapped, 1, options, NULL) == 1 ? mapped : otherwise;
}

static Point fold_point(Point point, bool turkish) {
    const int form = utf8proc_get_property(point)->decomp_type;
    if (form == UTF8PROC_DECOMP_TYPE_WIDE || form == UTF8PROC_DECOMP_TYPE_NARROW)
        point = map_point(point, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, point);
    if (utf8proc_category(point) == UTF8PROC_CATEGORY_ZS)
        return ' ';
    if (turkish && point == 'I')
        return DOTLESS_I;
    return map_point(point, UTF8PROC_CASEFOLD, utf8proc_tolower(point));
}

typedef enum { COMPOSE_ONLY, FOLD, FOLD_TURKISH } Folding;

/* Returns the normalised text, which is stored in `points`. Text that is too long or is not UTF-8
 * is returned unchanged. */
static Span recode(Span text, Folding folding, Point points[NORMAL_TEXT_SIZE]) {
    const utf8proc_option_t options =
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | (folding ? UTF8PROC_IGNORE : 0);
    utf8proc_ssize_t count = utf8proc_decompose((const utf8proc_uint8_t *)text.start, text.size,
                                                points, NORMAL_TEXT_SIZE - 1, options);
    if (count < 0 || count >= NORMAL_TEXT_SIZE)
        return text;
    /* Composed first, so that İ is not taken for an I and a dot. */
    count = utf8proc_normalize_utf32(points, count, options);
    for (int i = 0; folding && i < count; i++)
        points[i] = fold_point(points[i], folding == FOLD_TURKISH);
    return (Span){(const char *)points, (int)utf8proc_reencode(points, count, options)};
}

static NormalText normalize(Span text, Folding folding) {
    Point points[NORMAL_TEXT_SIZE];
    bool ascii = folding != FOLD_TURKISH;
    for (int i = 0; ascii && i < text.size; i++)
        ascii = is_printable_ascii(text.start[i]);
    text = ascii ? text : recode(text, folding, points);
    for (; text.size && *text.start == ' '; text.size--)
        text.start++;
    while (text.size && text.start[text.size - 1] == ' ')
        text.size--;
    NormalText out;
    const int size = text.size < NORMAL_TEXT_SIZE ? text.size : NORMAL_TEXT_SIZE - 1;
    for (int i = 0; i < size; i++)
        out.text[i] = (char)(ascii && folding ? ascii_lower(text.start[i]) : text.start[i]);
    out.text[size] = '\0';
    return out;
}

NormalText unicode_compose(Span text) {
    return normalize(text, COMPOSE_ONLY);
}

NormalText unicode_fold(Span text, bool turkish) {
    return normalize(text, turkish ? FOLD_TURKISH : FOLD);
}

bool unicode_alike(const char *left, const char *right) {
    return strcmp(unicode_fold(span_of(left), false).text,
                  unicode_fold(span_of(right), false).text) == 0;
}

bool unicode_is_turkish(const char *text) {
    return strstr(text, "ı") || strstr(text, "İ") || strstr(text, "I\u0307");
}
