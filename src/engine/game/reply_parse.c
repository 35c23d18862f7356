/* Replies as people and other programs write them: `reply_read` of rules.h. */
#include <string.h>

#include "engine/game/rules.h"
#include "engine/system/array.h"
#include "engine/system/ascii.h"

/* What each notation calls the hits and the blows. A word may be cut short, as "1b2c" is, or have
 * an ending, as in "2 cows". In the first two, a count in its usual place needs no name. */
enum { HITS, BLOWS, NOTATIONS_WITH_BARE_COUNTS = 2 };
static const char *const NOTATIONS[][2] = {
    {"hit", "blow"},          {"+", "-"},           {"a", "b"},
    {"strike", "ball"},       {"bull", "cow"},      {"black", "white"},
    {"eat", "bite"},          {"ヒット", "ブロ"},   {"イート", "バイト"},
    {"ストライク", "ボール"}, {"스트라이크", "볼"}, {"бык", "коров"}};

/* No hits and no blows. */
static const char *const NOTHING[] = {"0",    "out",  "none", "nothing", "アウト",
                                      "なし", "아웃", "낫싱", "ничего"};

/* The code points from `first` to `last`, and the one that the first is read as. The engine has no
 * tables of Unicode, and these few are all that the notations need. */
static const struct {
    int first, last, plain;
} VARIANTS[] = {
    {0xff01, 0xff5e, '!'},  /* full-width ASCII */
    {0x3000, 0x3000, ' '},  /* the ideographic space */
    {0x3001, 0x3001, ','},  /* and comma */
    {0x2212, 0x2212, '-'},  /* the minus sign */
    {0x0410, 0x042f, 0x430} /* Cyrillic capitals */
};

typedef struct {
    char text[160];
} PlainText;

/* Of two or three bytes. Anything else gives -1. */
static int code_point(const unsigned char *at, int *size) {
    *size = at[0] >> 5 == 6 ? 2 : at[0] >> 4 == 14 ? 3 : 0;
    int point = *size == 2 ? at[0] & 0x1f : at[0] & 0xf;
    for (int i = 1; i < *size; i++) {
        if (at[i] >> 6 != 2)
            return -1;
        point = point << 6 | (at[i] & 0x3f);
    }
    return *size ? point : -1;
}

/* Gives the empty text, which is no reply, for one that is too long. */
static PlainText plain_text(const char *text) {
    PlainText plain = {{0}};
    char *out = plain.text;
    for (int size = 0; *text; text += size) {
        if (out + 2 >= plain.text + sizeof plain.text)
            return (PlainText){{0}};
        const int point = code_point((const unsigned char *)text, &size);
        int read = 0;
        for (int i = 0; i < COUNT_OF(VARIANTS); i++)
            if (VARIANTS[i].first <= point && point <= VARIANTS[i].last)
                read = VARIANTS[i].plain + point - VARIANTS[i].first;
        if (!read) {
            *out++ = *text;
            size = 1;
        } else if (read < 0x80) {
            *out++ = (char)read;
        } else {
            *out++ = (char)(0xc0 | read >> 6);
            *out++ = (char)(0x80 | (read & 0x3f));
        }
    }
    return plain;
}

static const char BLANKS[] = " \t\r\n";

/* A number, and the sign before it or the word after it. */
typedef struct {
    int number;
    const char *name;
    size_t name_size; /* 0 for a bare number */
} Count;

/* Returns what follows it and its comma, or NULL if there is no count. */
static const char *read_count(const char *at, Count *count) {
    *count = (Count){.name = at, .name_size = *at == '+' || *at == '-'};
    at += count->name_size;
    const size_t digits = strspn(at, ASCII_DIGITS);
    if (digits != 1 && (digits != 2 || *at != '1'))
        return NULL;
    count->number = 10 * (digits == 2) + at[digits - 1] - '0';
    at += digits + strspn(at + digits, BLANKS);
    if (!count->name_size) {
        count->name = at;
        while (ascii_is_letter(*at) || (unsigned char)*at >= 0x80)
            at++;
        count->name_size = at - count->name;
    }
    at += strspn(at, BLANKS);
    at += *at == ',';
    return count->number > MAX_LENGTH ? NULL : at + strspn(at, BLANKS);
}

/* Returns how many the text has: 1 or 2, or 0 if it has anything else. */
static int read_counts(const char *text, Count counts[2]) {
    const char *at = text + strspn(text, BLANKS);
    int size = 0;
    while (at && *at && size < 2)
        at = read_count(at, &counts[size++]);
    return at && !*at ? size : 0;
}

static bool is_named(Count count, const char *name) {
    size_t same = 0;
    while (same < count.name_size && ascii_lower(count.name[same]) == name[same])
        same++;
    return same > 0 && (same == count.name_size || (same > 1 && !name[same]));
}

/* Reads the counts in one notation, with the first of them taken as the `first` kind. A kind that
 * is not given is 0. */
static bool read_in(int notation, int first, const Count *counts, int size, int numbers[2]) {
    numbers[HITS] = numbers[BLOWS] = 0;
    for (int i = 0; i < size; i++) {
        const int kind = first ^ i;
        const bool may_be_bare = notation < NOTATIONS_WITH_BARE_COUNTS && kind == i && size == 2;
        if (counts[i].name_size ? !is_named(counts[i], NOTATIONS[notation][kind]) : !may_be_bare)
            return false;
        numbers[kind] = counts[i].number;
    }
    return true;
}

typedef struct {
    Notations notations; /* that can read the text */
    int numbers[2];
    bool disputed; /* they read it differently */
} Reading;

static Reading read_among(Notations among, const Count *counts, int size, ReplyKind replies) {
    Reading reading = {0};
    for (int notation = 0; notation < COUNT_OF(NOTATIONS); notation++)
        for (int first = HITS; first <= (replies == REPLIES_HITS ? HITS : BLOWS); first++) {
            int numbers[2];
            if (!(among >> notation & 1) || !read_in(notation, first, counts, size, numbers))
                continue;
            reading.disputed |=
                reading.notations && memcmp(numbers, reading.numbers, sizeof numbers) != 0;
            reading.notations |= 1U << notation;
            memcpy(reading.numbers, numbers, sizeof numbers);
        }
    return reading;
}

static bool says_nothing(const char *text) {
    text += strspn(text, BLANKS);
    for (int i = 0; i < COUNT_OF(NOTHING); i++)
        if (starts_in_any_case(text, NOTHING[i])) {
            const char *rest = text + strlen(NOTHING[i]);
            if (!rest[strspn(rest, BLANKS)])
                return true;
        }
    return false;
}

/* `text` is the `typed` one made plain. */
static hb_status read_numbers(const char *typed, const char *text, ReplyKind replies,
                              Notations *used, int numbers[2], hb_error *error) {
    Count counts[2];
    const int size = read_counts(text, counts);
    const bool hits_alone = replies == REPLIES_HITS;
    if (says_nothing(text))
        return HB_OK;
    if (hits_alone && size == 1 && !counts[0].name_size) {
        numbers[HITS] = counts[0].number;
        return HB_OK;
    }
    Reading reading = read_among(~0U, counts, size, replies);
    if (size == 0 || size + hits_alone > 2 || !reading.notations)
        return FAIL(error, "'%.40s' is not a reply: give %s", typed,
                    hits_alone ? "the hits alone, as in 2H or 2"
                               : "hits and blows, as in 1H2B or 1 2");
    const Reading as_before = read_among(*used, counts, size, replies);
    reading = as_before.notations ? as_before : reading;
    if (reading.disputed)
        return FAIL(error,
                    "'%.40s' could count blows or balls, or else bulls or black pegs: give 0H%dB "
                    "for the wrong place, or %dH0B for the right place",
                    typed, counts[0].number, counts[size - 1].number);
    if (counts[0].name_size || counts[size - 1].name_size)
        *used = reading.notations;
    memcpy(numbers, reading.numbers, sizeof reading.numbers);
    return HB_OK;
}

static hb_status parse_counts(const char *typed, const char *text, Rules rules, Notations *used,
                              Reply *reply, hb_error *error) {
    int numbers[2] = {0};
    if (read_numbers(typed, text, rules.replies, used, numbers, error))
        return HB_ERROR;
    const int hits = numbers[HITS];
    const int blows = numbers[BLOWS];
    const Reply read = rules.replies == REPLIES_HITS ? (Reply)hits : reply_make(hits, blows);
    if (hits + blows > rules.length)
        return FAIL(error, "%s is impossible: a code has only %d symbols",
                    reply_text(read, rules).text, rules.length);
    if (hits == rules.length - 1 && blows == 1)
        return FAIL(error, "%dH1B is impossible: the blow would have no other place to go", hits);
    *reply = read;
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

static hb_status parse_places(const char *typed, const char *text, int length, Reply *reply,
                              hb_error *error) {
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
                    typed, length);
    if (!styles)
        return FAIL(
            error,
            "'%.80s' mixes cases or kinds of mark, and so could mean several replies: write "
            "g (right place), y (wrong place) and b (absent), all in one case",
            typed);
    *reply = (Reply)marks;
    return HB_OK;
}

hb_status reply_read(const char *text, Rules rules, Notations *used, Reply *reply,
                     hb_error *error) {
    const PlainText plain = plain_text(text);
    return rules.replies == REPLIES_PLACES
               ? parse_places(text, plain.text, rules.length, reply, error)
               : parse_counts(text, plain.text, rules, used, reply, error);
}

hb_status reply_parse(const char *text, Rules rules, Reply *reply, hb_error *error) {
    return reply_read(text, rules, &(Notations){0}, reply, error);
}
