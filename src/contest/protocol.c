#include "contest/protocol.h"

#include <string.h>

const Protocol YUKICODER = {.name = "yukicoder",
                            .preset = "birthday",
                            .goal = GOAL_IDENTIFY,
                            .max_queries = 6,
                            .cases = 200};

const Protocol CODEFORCES = {.name = "codeforces",
                             .preset = "bulls-cows",
                             .goal = GOAL_HIT,
                             .max_queries = 7,
                             .cases = 1,
                             .repeats_allowed = true};

const Protocol *protocol_find(const char *name) {
    if (strcmp(name, YUKICODER.name) == 0)
        return &YUKICODER;
    return strcmp(name, CODEFORCES.name) == 0 ? &CODEFORCES : NULL;
}

const Protocol *protocol_for_goal(Goal goal) {
    return goal == CODEFORCES.goal ? &CODEFORCES : &YUKICODER;
}

hb_status protocol_check_game(const Protocol *protocol, const Game *game, hb_error *error) {
    if (game->rules.replies != REPLIES_COUNTS)
        return FAIL(error,
                    "the %s protocol replies with hits and blows, so it cannot play %s: it needs "
                    "--replies counts",
                    protocol->name, game->name.secrets);
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        const char *name = symbol_name(&game->name.alphabet, symbol);
        for (const char *at = name; *at; at++)
            if ((unsigned char)*at > '~')
                return FAIL(error,
                            "the %s protocol speaks only ASCII, so it cannot say '%s': give "
                            "another --alphabet",
                            protocol->name, name);
    }
    return HB_OK;
}
