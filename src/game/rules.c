#include "game/rules.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"

static const char MARK_LETTERS[] = "byg";

static const char *const KINDS[] = {
    [REPLIES_COUNTS] = "counts", [REPLIES_HITS] = "hits", [REPLIES_PLACES] = "places"};

/* The letter for hits and the one for blows: hit and blow, A and B, strike and ball, bull and cow,
 * black and white, eat and bite. */
static const char NOTATIONS[][3] = {"hb", "ab", "sb", "bc", "bw", "eb"};

const char *replies_name(ReplyKind replies) {
    return KINDS[replies];
}

hb_status replies_parse(const char *text, ReplyKind *replies, hb_error *error) {
    for (int kind = 0; kind < COUNT_OF(KINDS); kind++)
        if (strcasecmp(text, KINDS[kind]) == 0) {
            *replies = kind;
            return HB_OK;
        }
    return FAIL(error, "unknown replies '%.40s': they are counts, hits or places (as in Wordle)",
                text);
}

static int reply_matched(Reply reply) {
    int matched = 0;
    while (reply_make(matched, 0) < reply)
        matched++;
    return matched;
}

int reply_hits(Reply reply) {
    return reply - reply_make(0, reply_matched(reply));
}

int reply_blows(Reply reply) {
    return reply_matched(reply) - reply_hits(reply);
}

Mark reply_mark(Reply reply, int place, int length) {
    while (++place < length)
        reply /= MARKS;
    return reply % MARKS;
}

int reply_compare(Reply left, Reply right, Rules rules) {
    int hits = rules.replies == REPLIES_COUNTS ? reply_hits(left) - reply_hits(right) : 0;
    return hits ? hits : left - right;
}

static char digit(int number) {
    return (char)('0' + number);
}

ShortText reply_text(Reply reply, Rules rules) {
    if (rules.replies == REPLIES_COUNTS)
        return (ShortText){{digit(reply_hits(reply)), 'H', digit(reply_blows(reply)), 'B'}};
    if (rules.replies == REPLIES_HITS)
        return (ShortText){{digit(reply), 'H'}};
    ShortText marks = {{0}};
    for (int place = 0; place < rules.length; place++)
        marks.text[place] = MARK_LETTERS[reply_mark(reply, place, rules.length)];
    return marks;
}

/* Reads one digit and its letter, which is `optional` or else may begin a word, as in "1 bull,".
 * Returns what follows them, or NULL. */
static const char *read_count(const char *at, char letter, bool optional, int *count) {
    at += strspn(at, " \t");
    if (!isdigit((unsigned char)at[0]) || isdigit((unsigned char)at[1]))
        return NULL;
    *count = *at++ - '0';
    at += strspn(at, " \t");
    const bool lettered = tolower((unsigned char)*at) == letter;
    at += lettered;
    while (lettered && !optional && (isalpha((unsigned char)*at) || *at == ','))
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

/* Moves `*at` past one mark: a letter, a usual sign for a miss, or a square as Wordle shares it. */
static bool read_mark(const char **at, Mark *mark) {
    static const char *const SIGNS[MARKS][7] = {[MARK_ABSENT] = {"b", "x", "-", ".", "⬛", "⬜"},
                                                [MARK_ELSEWHERE] = {"y", "🟨"},
                                                [MARK_HIT] = {"g", "🟩"}};
    for (*mark = 0; *mark < MARKS; ++*mark)
        for (const char *const *sign = SIGNS[*mark]; *sign; sign++)
            if (strncasecmp(*at, *sign, strlen(*sign)) == 0) {
                *at += strlen(*sign);
                return true;
            }
    return false;
}

static hb_status parse_places(const char *text, int length, Reply *reply, hb_error *error) {
    const char *at = text + strspn(text, " \t");
    int marks = 0;
    int count = 0;
    for (Mark mark = 0; count < length && read_mark(&at, &mark); count++)
        marks = MARKS * marks + (int)mark;
    if (count < length || at[strspn(at, " \t\r\n")])
        return FAIL(error,
                    "'%.40s' is not a reply: give %d marks, each g (right place), y (wrong place) "
                    "or b (absent)",
                    text, length);
    *reply = (Reply)marks;
    return HB_OK;
}

hb_status reply_parse(const char *text, Rules rules, Reply *reply, hb_error *error) {
    return (rules.replies == REPLIES_COUNTS ? parse_counts
            : rules.replies == REPLIES_HITS ? parse_hits
                                            : parse_places)(text, rules.length, reply, error);
}

Reply score(Code guess, Code secret, Rules rules) {
    uint8_t unmatched[MAX_SYMBOLS] = {0};
    for (int place = 0; place < rules.length; place++)
        if (code_symbol(secret ^ guess, place))
            unmatched[code_symbol(secret, place)]++;
    int hits = 0;
    int blows = 0;
    int marks = 0;
    for (int place = 0; place < rules.length; place++) {
        uint8_t *left = &unmatched[code_symbol(guess, place)];
        const bool hit = code_symbol(secret ^ guess, place) == 0;
        const bool blow = !hit & (*left > 0);
        *left = (uint8_t)(*left - blow);
        hits += hit;
        blows += blow;
        marks = MARKS * marks + MARK_HIT * hit + MARK_ELSEWHERE * blow;
    }
    return rules.replies == REPLIES_COUNTS ? reply_make(hits, blows)
                                           : (Reply)(rules.replies == REPLIES_HITS ? hits : marks);
}
