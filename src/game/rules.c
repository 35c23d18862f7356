#include "game/rules.h"

#include "base/array.h"
#include "base/ascii.h"

static const char MARK_LETTERS[] = "byg";

static const char *const KINDS[] = {
    [REPLIES_COUNTS] = "counts", [REPLIES_HITS] = "hits", [REPLIES_PLACES] = "places"};

const char *replies_name(ReplyKind replies) {
    return KINDS[replies];
}

hb_status replies_parse(const char *text, ReplyKind *replies, hb_error *error) {
    for (int kind = 0; kind < COUNT_OF(KINDS); kind++)
        if (equal_in_any_case(text, KINDS[kind])) {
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
