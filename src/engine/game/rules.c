#include "engine/game/rules.h"

#include "engine/system/array.h"
#include "engine/system/ascii.h"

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

int hits_told(Reply reply, Rules rules) {
    if (rules.replies != REPLIES_PLACES)
        return rules.replies == REPLIES_COUNTS ? reply_hits(reply) : reply;
    int hits = 0;
    for (; reply; reply /= MARKS)
        hits += reply % MARKS == MARK_HIT;
    return hits;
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

/* Writes up to 99, and returns the end. */
static char *put_count(char *at, int count, char letter) {
    if (count > 9)
        *at++ = (char)('0' + count / 10);
    *at++ = (char)('0' + count % 10);
    *at++ = letter;
    return at;
}

ShortText reply_text(Reply reply, Rules rules) {
    ShortText out = {{0}};
    if (rules.replies == REPLIES_COUNTS)
        put_count(put_count(out.text, reply_hits(reply), 'H'), reply_blows(reply), 'B');
    else if (rules.replies == REPLIES_HITS)
        put_count(out.text, reply, 'H');
    else
        for (int place = 0; place < rules.length; place++)
            out.text[place] = MARK_LETTERS[reply_mark(reply, place, rules.length)];
    return out;
}

Reply score(Code guess, Code secret, Rules rules) {
    uint8_t guessed[MAX_LENGTH];
    uint8_t hidden[MAX_LENGTH];
    uint8_t unmatched[UINT8_MAX + 1]; /* only the symbols of the two codes are cleared */
    for (int place = 0; place < rules.length; place++, guess <<= 8, secret <<= 8) {
        guessed[place] = (uint8_t)code_symbol(guess, 0);
        hidden[place] = (uint8_t)code_symbol(secret, 0);
        unmatched[guessed[place]] = unmatched[hidden[place]] = 0;
    }
    for (int place = 0; place < rules.length; place++) {
        const bool miss = guessed[place] != hidden[place];
        unmatched[hidden[place]] = (uint8_t)(unmatched[hidden[place]] + miss);
    }
    int hits = 0;
    int blows = 0;
    int marks = 0;
    for (int place = 0; place < rules.length; place++) {
        uint8_t *left = &unmatched[guessed[place]];
        const bool hit = guessed[place] == hidden[place];
        const bool blow = !hit & (*left > 0);
        *left = (uint8_t)(*left - blow);
        hits += hit;
        blows += blow;
        marks = MARKS * marks + MARK_HIT * hit + MARK_ELSEWHERE * blow;
    }
    return rules.replies == REPLIES_COUNTS ? reply_make(hits, blows)
                                           : (Reply)(rules.replies == REPLIES_HITS ? hits : marks);
}
