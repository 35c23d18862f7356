#include "contest/protocol.h"

#include <limits.h>
#include <string.h>

#include "engine/system/ascii.h"

const Protocol YUKICODER = {.name = "yukicoder",
                            .goal = GOAL_IDENTIFY,
                            .preset = "birthday",
                            .own_secrets = "birthday",
                            .max_queries = 6,
                            .cases = 200};

const Protocol CODEFORCES = {.name = "codeforces",
                             .goal = GOAL_HIT,
                             .preset = "bulls-cows",
                             .own_secrets = "bulls-cows-4x10",
                             .repeats_allowed = true,
                             .max_queries = 7,
                             .cases = 1};

const Protocol *protocol_find(const char *name) {
    if (strcmp(name, YUKICODER.name) == 0)
        return &YUKICODER;
    return strcmp(name, CODEFORCES.name) == 0 ? &CODEFORCES : NULL;
}

hb_status protocol_parse(const char *name, const Protocol **protocol, hb_error *error) {
    *protocol = protocol_find(name);
    return *protocol ? HB_OK
                     : FAIL(error, "--protocol takes yukicoder or codeforces, not '%.40s'", name);
}

const Protocol *protocol_for_goal(Goal goal) {
    return goal == CODEFORCES.goal ? &CODEFORCES : &YUKICODER;
}

void problem_complete(Problem *problem, Goal goal, bool own_rules) {
    if (!problem->protocol)
        problem->protocol = protocol_for_goal(goal);
    if (!problem->max_queries)
        problem->max_queries = problem->protocol->max_queries;
    problem->spaces_allowed = !own_rules;
}

bool protocol_owns(const Protocol *protocol, const GameName *game) {
    return strcmp(game->secrets, protocol->own_secrets) == 0 && !game->alphabet.count;
}

int protocol_most_cases(const Protocol *protocol, const GameName *game) {
    const bool any_number = protocol_has_answers(protocol) && !protocol_owns(protocol, game);
    return any_number ? INT_MAX : protocol->cases;
}

hb_status protocol_check_goal(const Protocol *protocol, const char *goal, hb_error *error) {
    const char *own = protocol_has_answers(protocol) ? "identify" : "hit";
    if (equal_in_any_case(goal, own))
        return HB_OK;
    return FAIL(error, "the %s protocol has the goal %s, not '%s'", protocol->name, own, goal);
}

hb_status protocol_check_game(const Protocol *protocol, const Game *game, hb_error *error) {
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

ShortText protocol_reply(Reply reply, Rules rules) {
    ShortText out = reply_text(reply, rules);
    if (rules.replies == REPLIES_COUNTS)
        snprintf(out.text, sizeof out.text, "%d %d", reply_hits(reply), reply_blows(reply));
    else if (rules.replies == REPLIES_HITS)
        snprintf(out.text, sizeof out.text, "%d", reply);
    return out;
}

/* The symbol whose name is the first `size` bytes of the text, or -1. */
static int symbol_at(const Game *game, const char *text, size_t size) {
    int found = -1;
    for (int symbol = 0; symbol < game->symbols; symbol++) {
        const char *name = symbol_name(&game->name.alphabet, symbol);
        if (strlen(name) == size && starts_in_any_case(text, name) &&
            (found < 0 || strncmp(text, name, size) == 0))
            found = symbol;
    }
    return found;
}

Code protocol_read_code(const Game *game, const char *text, bool spaces_allowed) {
    const bool dashed = game->name.alphabet.long_names;
    Code code = 0;
    for (int place = 0; place < game->rules.length; place++) {
        if (place && spaces_allowed && *text == ' ')
            text += strspn(text, " ");
        else if (place && dashed && *text++ != '-')
            return NO_CODE;
        const size_t size = dashed ? strcspn(text, "- ") : 1;
        const int symbol = symbol_at(game, text, size);
        if (symbol < 0)
            return NO_CODE;
        code |= code_with(symbol, place);
        text += size;
    }
    return *text ? NO_CODE : code;
}
