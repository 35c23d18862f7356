/* The two protocols, which carry any game. docs/contest-tools.md gives their lines.
 * Needs only libc, because the companion solver links it. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    const char *name;
    /* Under identify the solver marks its queries `?` and its answer `!`, and is told the number
     * of cases and each verdict. Under hit it sends bare guesses and is told only the replies. */
    Goal goal;
    /* The rest describe the problem that the protocol comes from. */
    const char *preset;
    const char *own_secrets; /* that preset, as tables name it */
    bool repeats_allowed;
    int max_queries;
    int cases;
} Protocol;

extern const Protocol YUKICODER;
extern const Protocol CODEFORCES;

/* What a problem's statement adds to its game. */
typedef struct {
    const Protocol *protocol;
    int max_queries;
    bool spaces_allowed; /* between the symbols of a code that a program sends */
} Problem;

/* NULL for an unknown name. */
const Protocol *protocol_find(const char *name);

hb_status protocol_parse(const char *name, const Protocol **protocol, hb_error *error);

const Protocol *protocol_for_goal(Goal goal);

/* Fills in what the options left open, for a game with this goal. `own_rules` says that no game was
 * given, so that the contest's own rules hold. */
void problem_complete(Problem *problem, Goal goal, bool own_rules);

static inline bool protocol_has_answers(const Protocol *protocol) {
    return protocol->goal == GOAL_IDENTIFY;
}

/* Whether these are the secrets of the protocol's own problem, written as they are there. */
bool protocol_owns(const Protocol *protocol, const GameName *game);

/* The most cases that one process may be given. */
int protocol_most_cases(const Protocol *protocol, const GameName *game);

/* A judge's game must have the protocol's goal, which is given by name. */
hb_status protocol_check_goal(const Protocol *protocol, const char *goal, hb_error *error);

/* HB_ERROR, with the reason, unless the protocol's lines can carry the game's codes. */
hb_status protocol_check_game(const Protocol *protocol, const Game *game, hb_error *error);

/* `1 2`, `1` or `gybbg`. */
ShortText protocol_reply(Reply reply, Rules rules);

static inline int protocol_reply_words(Rules rules) {
    return rules.replies == REPLIES_COUNTS ? 2 : 1;
}

/* What is sent in place of a reply to a query that is rejected. */
static inline const char *protocol_rejection(Rules rules) {
    return protocol_reply_words(rules) == 2 ? "-1 -1" : "-1";
}

/* Reads a code as the tables write it, in either case. With `spaces_allowed`, spaces may part any
 * two symbols, in place of the dash if there is one. NO_CODE for any other text: a person may
 * shorten a name, but a program may not. */
Code protocol_read_code(const Game *game, const char *text, bool spaces_allowed);
