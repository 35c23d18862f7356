/* Replies as people and other programs write them: `reply_parse` of rules.h. */
#include <ctype.h>
#include <string.h>

#include "engine/game/rules.h"
#include "engine/system/array.h"
#include "engine/system/ascii.h"

/* The letter for hits and the one for blows: hit and blow, A and B, strike and ball, bull and cow,
 * black and white, eat and bite. */
static const char NOTATIONS[][3] = {"hb", "ab", "sb", "bc", "bw", "eb"};

/* Reads a number up to MAX_LENGTH and its letter, which is `optional` or else may begin a word, as
 * in "1 bull,". Returns what follows them, or NULL. */
static const char *read_count(const char *at, char letter, bool optional, int *count) {
    at += strspn(at, " \t");
    if (!isdigit((unsigned char)*at))
        return NULL;
    *count = *at++ - '0';
    if (*count == 1 && isdigit((unsigned char)*at))
        *count = 10 + *at++ - '0';
    if (isdigit((unsigned char)*at) || *count > MAX_LENGTH)
        return NULL;
    at += strspn(at, " \t");
    const bool lettered = ascii_lower(*at) == letter;
    at += lettered;
    while (lettered && !optional && (ascii_is_letter(*at) || *at == ','))
        at++;
    return lettered || optional ? at + strspn(at, " \t\r\n") : NULL;
}

static bool read_pair(const char *text, char letter, char next_letter, bool optional, int *count,
                      int *next_count) {
    const char *rest = read_count(text, letter, optional, count);
    rest = rest ? read_count(rest, next_letter, optional, next_count) : NULL;
    return rest && !*rest;
}

static hb_status parse_counts(const char *text, int length, Reply *reply, hb_error *error) {
    int hits = 0;
    int blows = 0;
    bool read = read_pair(text, 'h', 'b', true, &hits, &blows);
    for (int i = 0; i < COUNT_OF(NOTATIONS) && !read; i++)
        read = read_pair(text, NOTATIONS[i][0], NOTATIONS[i][1], false, &hits, &blows) ||
               read_pair(text, NOTATIONS[i][1], NOTATIONS[i][0], false, &blows, &hits);
    if (!read)
        return FAIL(error, "'%.40s' is not a reply: give hits and blows, as in 1H2B or 1 2", text);
    if (hits + blows > length)
        return FAIL(error, "%dH%dB is impossible: a code has only %d symbols", hits, blows, length);
    if (hits == length - 1 && blows == 1)
        return FAIL(error, "%dH1B is impossible: the blow would have no other place to go", hits);
    *reply = reply_make(hits, blows);
    return HB_OK;
}

static hb_status parse_hits(const char *text, int length, Reply *reply, hb_error *error) {
    int hits = 0;
    const char *rest = read_count(text, 'h', true, &hits);
    if (!rest || *rest)
        return FAIL(error, "'%.40s' is not a reply: give the hits alone, as in 2H or 2", text);
    if (hits > length)
        return FAIL(error, "%dH is impossible: a code has only %d symbols", hits, length);
    *reply = (Reply)hits;
    return HB_OK;
}

/* The ways of writing marks, as bits. A reply keeps to one, since a mixture means something else to
 * those who use it: Y is a hit among small letters, and orange is no hit beside green. */
enum { SMALL = 1, CAPITALS = 2, DIGITS = 4, HIGH_CONTRAST = 8, LETTERS = SMALL | CAPITALS };

typedef struct {
    const char *text;
    Mark mark;
    unsigned styles; /* that it fits */
} Sign;

static const Sign SIGNS[] = {
    {"g", MARK_HIT, SMALL},
    {"G", MARK_HIT, CAPITALS},
    {"2", MARK_HIT, DIGITS},
    {"🟩", MARK_HIT, LETTERS},
    {"🟧", MARK_HIT, HIGH_CONTRAST},
    {"y", MARK_ELSEWHERE, SMALL},
    {"Y", MARK_ELSEWHERE, CAPITALS},
    {"1", MARK_ELSEWHERE, DIGITS},
    {"🟨", MARK_ELSEWHERE, LETTERS},
    {"🟦", MARK_ELSEWHERE, HIGH_CONTRAST},
    {"b", MARK_ABSENT, SMALL},
    {"B", MARK_ABSENT, CAPITALS},
    {"x", MARK_ABSENT, SMALL},
    {"X", MARK_ABSENT, CAPITALS},
    {"0", MARK_ABSENT, DIGITS},
    {"-", MARK_ABSENT, LETTERS},
    {".", MARK_ABSENT, LETTERS},
    {"⬛", MARK_ABSENT, LETTERS | HIGH_CONTRAST},
    {"⬜", MARK_ABSENT, LETTERS | HIGH_CONTRAST},
};

/* Moves `*at` past `text`, if that comes next. */
static bool skip(const char **at, const char *text) {
    const bool found = strncmp(*at, text, strlen(text)) == 0;
    *at += found ? strlen(text) : 0;
    return found;
}

/* Moves `*at` past one sign, or returns NULL. */
static const Sign *read_sign(const char **at) {
    static const char SHOW_AS_EMOJI[] = "\xef\xb8\x8f"; /* U+FE0F, which phones add */
    for (const Sign *sign = SIGNS; sign < SIGNS + COUNT_OF(SIGNS); sign++)
        if (skip(at, sign->text)) {
            skip(at, SHOW_AS_EMOJI);
            return sign;
        }
    return NULL;
}

static hb_status parse_places(const char *text, int length, Reply *reply, hb_error *error) {
    if (length > MAX_PLACES)
        return FAIL(error, "length %d is past the limit: marks are for 1 to %d", length,
                    MAX_PLACES);
    const char *at = text + strspn(text, " \t");
    unsigned styles = ~0U;
    int marks = 0;
    int count = 0;
    for (const Sign *sign = NULL; count < length && (sign = read_sign(&at)); count++) {
        marks = MARKS * marks + (int)sign->mark;
        styles &= sign->styles;
    }
    if (count < length || at[strspn(at, " \t\r\n")])
        return FAIL(error,
                    "'%.80s' is not a reply: give %d marks, each g (right place), y (wrong place) "
                    "or b (absent)",
                    text, length);
    if (!styles)
        return FAIL(
            error,
            "'%.80s' mixes cases or kinds of mark, and so could mean several replies: write "
            "g (right place), y (wrong place) and b (absent), all in one case",
            text);
    *reply = (Reply)marks;
    return HB_OK;
}

hb_status reply_parse(const char *text, Rules rules, Reply *reply, hb_error *error) {
    return (rules.replies == REPLIES_COUNTS ? parse_counts
            : rules.replies == REPLIES_HITS ? parse_hits
                                            : parse_places)(text, rules.length, reply, error);
}
