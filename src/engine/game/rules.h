/* How a guess is answered. Needs only libc, because the companion solver links it. */
#pragma once

#include "engine/game/code.h"

typedef enum {
    REPLIES_COUNTS, /* hits and blows: 1H2B */
    REPLIES_HITS,   /* hits alone: 2H */
    REPLIES_PLACES, /* a mark for each place: gybbg */
} ReplyKind;

const char *replies_name(ReplyKind replies);
hb_status replies_parse(const char *text, ReplyKind *replies, hb_error *error);

typedef struct {
    int length;
    ReplyKind replies;
} Rules;

/* Replies are numbered from 0, and the winning one comes last.
 *   counts  by matched symbols and then by hits, so that the 15 of length 4 fit one vector shuffle:
 *           0H0B, 0H1B, 1H0B, 0H2B, 1H1B, 2H0B, ...
 *   hits    the number of hits
 *   places  a digit in base 3 for each place, the first place highest */
typedef uint16_t Reply;

/* Longer codes would have more replies under `places` than a Reply can number. */
enum { MAX_PLACES = 10 };

/* The largest number of replies: under any rules, and under `counts` up to length 6. */
enum { MAX_REPLIES = 59049, FEW_REPLIES = 28 };
typedef enum { MARK_ABSENT, MARK_ELSEWHERE, MARK_HIT, MARKS } Mark;

/* These three are for `counts`. */
static inline Reply reply_make(int hits, int blows) {
    return (Reply)((hits + blows) * (hits + blows + 1) / 2 + hits);
}
int reply_hits(Reply reply);
int reply_blows(Reply reply);

/* Under any rules. */
int hits_told(Reply reply, Rules rules);

/* For `places`. */
Mark reply_mark(Reply reply, int place, int length);

static inline Reply reply_win(Rules rules) {
    static const Reply ALL_MARKED[MAX_PLACES + 1] = {0,   2,    8,    26,    80,   242,
                                                     728, 2186, 6560, 19682, 59048};
    return rules.replies == REPLIES_COUNTS ? reply_make(rules.length, 0)
           : rules.replies == REPLIES_HITS ? (Reply)rules.length
                                           : ALL_MARKED[rules.length];
}

/* The order of tables: by hits and then blows, or by marks from the left. */
int reply_compare(Reply left, Reply right, Rules rules);

ShortText reply_text(Reply reply, Rules rules);

/* Reads what `reply_text` writes, bare numbers, and the other notations that reply_parse.c lists.
 * Refuses counts that no two codes give, and marks in a mixture of cases or styles. */
hb_status reply_parse(const char *text, Rules rules, Reply *reply, hb_error *error);

/* The same, for one reply of a game. A lone "2B" may be balls or bulls, so it is read in the
 * notations that the game has `used` so far: a set that starts as 0, and that this call keeps. */
typedef unsigned Notations;
hb_status reply_read(const char *text, Rules rules, Notations *used, Reply *reply, hb_error *error);

/* Under `places` the order matters: the marks are the guess's. */
Reply score(Code guess, Code secret, Rules rules);

/* One query and its answer. */
typedef struct {
    Code guess;
    Reply reply;
} Step;

static inline bool step_equal(Step left, Step right) {
    return left.guess == right.guess && left.reply == right.reply;
}
