#include "engine/advice/referee/slips.h"

#include <stdlib.h>

#include "engine/game/date.h"
#include "engine/game/history.h"

/* The same marks, but with each symbol's yellows on its first copies that are no hits, which is
 * where the rules put them. */
static Reply with_yellows_first(Step step, int length) {
    int yellows[UINT8_MAX + 1] = {0};
    for (int place = 0; place < length; place++)
        yellows[code_symbol(step.guess, place)] +=
            reply_mark(step.reply, place, length) == MARK_ELSEWHERE;
    int marks = 0;
    for (int place = 0; place < length; place++) {
        Mark mark = reply_mark(step.reply, place, length);
        if (mark != MARK_HIT)
            mark = yellows[code_symbol(step.guess, place)]-- > 0 ? MARK_ELSEWHERE : MARK_ABSENT;
        marks = MARKS * marks + (int)mark;
    }
    return (Reply)marks;
}

/* In the secret, each yellow of a symbol needs a place that is no hit and where the guess has some
 * other symbol. By Hall's theorem it is enough that each symbol alone has room, since two symbols
 * between them may use every such place. A symbol that the guess lacks fills the rest. */
static bool yellows_have_room(Step step, int length) {
    int taken[UINT8_MAX + 1] = {0}; /* by a symbol's own copies, and for its yellows */
    int open = 0;
    for (int place = 0; place < length; place++) {
        const Mark mark = reply_mark(step.reply, place, length);
        open += mark != MARK_HIT;
        taken[code_symbol(step.guess, place)] += (mark != MARK_HIT) + (mark == MARK_ELSEWHERE);
    }
    for (int place = 0; place < length; place++)
        if (taken[code_symbol(step.guess, place)] > open)
            return false;
    return true;
}

static int *commonest(int *copies) {
    int *most = copies;
    for (int *other = copies; other <= copies + UINT8_MAX; other++)
        most = *other > *most ? other : most;
    return most;
}

/* Every place that is no hit can be a blow, unless one symbol has over half of them: its copies can
 * only trade places with the others. So the hits are best spent on the commonest symbol. */
static int most_blows(Code guess, int hits, int length) {
    int copies[UINT8_MAX + 1] = {0};
    for (int place = 0; place < length; place++)
        copies[code_symbol(guess, place)]++;
    for (int hit = 0; hit < hits; hit++)
        --*commonest(copies);
    const int open = length - hits;
    const int others = open - *commonest(copies);
    return 2 * others < open ? 2 * others : open;
}

bool step_is_possible(Step step, Rules rules) {
    if (rules.replies == REPLIES_PLACES)
        return with_yellows_first(step, rules.length) == step.reply &&
               yellows_have_room(step, rules.length);
    return rules.replies == REPLIES_HITS ||
           reply_blows(step.reply) <= most_blows(step.guess, reply_hits(step.reply), rules.length);
}

/* People swap hits and blows, miscount by one or misread one mark far more often than they do
 * anything else. */
bool is_small_slip(Reply meant, Reply given, Rules rules) {
    if (rules.replies == REPLIES_HITS)
        return abs(meant - given) == 1;
    if (rules.replies == REPLIES_PLACES) {
        int misread = 0;
        for (int place = 0; place < rules.length; place++)
            misread +=
                reply_mark(meant, place, rules.length) != reply_mark(given, place, rules.length);
        return misread == 1;
    }
    const int hits = reply_hits(meant) - reply_hits(given);
    const int blows = reply_blows(meant) - reply_blows(given);
    const bool swapped = reply_make(reply_blows(meant), reply_hits(meant)) == given;
    return swapped || (abs(hits) <= 1 && abs(blows) <= 1 && abs(hits + blows) <= 1);
}

/* Among marks, it is a yellow that cannot be right, so the slip must lie in one. */
static bool may_be_meant(Step given, Reply meant, Rules rules) {
    bool blames_a_yellow = rules.replies != REPLIES_PLACES;
    for (int place = 0; !blames_a_yellow && place < rules.length; place++)
        blames_a_yellow = reply_mark(given.reply, place, rules.length) == MARK_ELSEWHERE &&
                          reply_mark(meant, place, rules.length) != MARK_ELSEWHERE;
    return blames_a_yellow && is_small_slip(meant, given.reply, rules) &&
           step_is_possible((Step){given.guess, meant}, rules);
}

/* Ranks the replies that may be meant by the secrets that they would leave. One
 * that leaves none is offered only for want of any other. */
static hb_status find_slips(const Game *game, const Step *steps, int count, Step step, Slips *slips,
                            hb_error *error) {
    const Rules rules = game->rules;
    int *secrets = calloc(reply_win(rules) + 1, sizeof *secrets);
    if (!secrets)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < game->secret_count; i++)
        if (history_fits(steps, count, game->secrets[i], rules))
            secrets[score(step.guess, game->secrets[i], rules)]++;
    while (slips->count < MOST_SLIPS) {
        int best = -1;
        for (int reply = 0; reply <= reply_win(rules); reply++)
            if ((best < 0 || secrets[reply] > secrets[best]) &&
                may_be_meant(step, (Reply)reply, rules))
                best = reply;
        if (best < 0 || (slips->count && secrets[best] == 0))
            break;
        slips->meant[slips->count++] = (Reply)best;
        secrets[best] = 0;
    }
    free(secrets);
    return HB_OK;
}

hb_status step_check(const Game *game, const Step *steps, int count, Step step, Slips *slips,
                     hb_error *error) {
    const Rules rules = game->rules;
    *slips = (Slips){0};
    if (step_is_possible(step, rules))
        return HB_OK;
    const bool by_marks = rules.replies == REPLIES_PLACES;
    const bool wrong_copy = by_marks && yellows_have_room(step, rules.length);
    if (wrong_copy)
        slips->meant[slips->count++] = with_yellows_first(step, rules.length);
    else if (find_slips(game, steps, count, step, slips, error))
        return HB_ERROR;
    return DENY(error, "the reply %s to %.700s is impossible: %s",
                reply_text(step.reply, rules).text, game_code_name(game, step.guess).text,
                wrong_copy ? "of two copies, it is the first that turns yellow"
                : by_marks ? "a yellow would have no other place to go"
                           : "a blow would have no other place to go");
}

Code winning_guess(const Game *game, const Step *steps, int count) {
    for (const Step *step = steps; step && step < steps + count; step++)
        if (step->reply == reply_win(game->rules) &&
            (game->dates == NOT_DATES || date_of_code(step->guess, game->dates) != NO_DAY))
            return step->guess;
    return NO_CODE;
}
