#include "engine/game/restriction.h"

static int copies_of(int symbol, Code code, int end) {
    int copies = 0;
    for (int place = 0; place < end; place++)
        copies += code_symbol(code, place) == symbol;
    return copies;
}

int earlier_copies(Code code, int place) {
    return copies_of(code_symbol(code, place), code, place);
}

/* Each symbol of the code takes one copy that the other still has. The highest bit of each byte
 * stands for a place of the other, so that all its places are compared at once. */
Features features_shared(Code code, Code other, int length) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    const Code lows = (Code)(0x7f * ones) << 64 | (Code)(0x7f * ones);
    Code untaken = ~lows << 8 * (MAX_LENGTH - length);
    Features shared = 0;
    for (int place = 0; place < length; place++) {
        const int symbol = code_symbol(code, place);
        const Code difference = other ^ ((Code)(symbol * ones) << 64 | (Code)(symbol * ones));
        const Code copies = untaken & ~(((difference & lows) + lows) | difference);
        untaken ^= copies & -copies;
        shared |= (Features)(symbol == code_symbol(other, place)) << place;
        shared |= (Features)(copies != 0) << (length + place);
    }
    return shared;
}

/* How many copies of the symbol the reply marks as present. */
static int marked_copies(Step step, int symbol, int length) {
    int copies = 0;
    for (int place = 0; place < length; place++)
        copies += code_symbol(step.guess, place) == symbol &&
                  reply_mark(step.reply, place, length) != MARK_ABSENT;
    return copies;
}

/* The first place of the query whose hit the guess drops, or -1. */
static int dropped_hit(Step step, Code guess, int length) {
    for (int place = 0; place < length; place++)
        if (reply_mark(step.reply, place, length) == MARK_HIT &&
            code_symbol(guess, place) != code_symbol(step.guess, place))
            return place;
    return -1;
}

/* The first symbol of the query that the guess has too few of, or -1. */
static int dropped_symbol(Step step, Code guess, int length) {
    for (int place = 0; place < length; place++) {
        const int symbol = code_symbol(step.guess, place);
        if (copies_of(symbol, guess, length) < marked_copies(step, symbol, length))
            return symbol;
    }
    return -1;
}

static bool step_allows(const Game *game, Step step, Code guess) {
    const int length = game->rules.length;
    if (game->restriction == HARD)
        return dropped_hit(step, guess, length) < 0 && dropped_symbol(step, guess, length) < 0;
    return game->restriction == UNRESTRICTED || score(step.guess, guess, game->rules) == step.reply;
}

bool game_allows(const Game *game, const Step *steps, int count, Code guess) {
    for (int i = 0; i < count; i++)
        if (!step_allows(game, steps[i], guess))
            return false;
    return true;
}

static hb_status deny_after(const Game *game, Step step, Code guess, hb_error *error) {
    const int length = game->rules.length;
    const Alphabet *alphabet = &game->name.alphabet;
    const CodeName name = game_code_name(game, guess);
    const CodeName asked = game_code_name(game, step.guess);
    if (game->restriction != HARD)
        return DENY(error,
                    "%s can no longer be the secret, so it may not be guessed: it would answer %s "
                    "with %s",
                    name.text, asked.text,
                    reply_text(score(step.guess, guess, game->rules), game->rules).text);
    const int place = dropped_hit(step, guess, length);
    if (place >= 0)
        return DENY(error, "%s breaks hard mode: after %s, place %d must be %s", name.text,
                    asked.text, place + 1, symbol_name(alphabet, code_symbol(step.guess, place)));
    const int symbol = dropped_symbol(step, guess, length);
    const int copies = marked_copies(step, symbol, length);
    if (copies > 1)
        return DENY(error, "%s breaks hard mode: after %s, a guess must hold %s %d times",
                    name.text, asked.text, symbol_name(alphabet, symbol), copies);
    return DENY(error, "%s breaks hard mode: after %s, a guess must hold %s", name.text, asked.text,
                symbol_name(alphabet, symbol));
}

hb_status game_check_allowed(const Game *game, const Step *steps, int count, Code guess,
                             hb_error *error) {
    for (int i = 0; i < count; i++)
        if (!step_allows(game, steps[i], guess))
            return deny_after(game, steps[i], guess, error);
    return HB_OK;
}
