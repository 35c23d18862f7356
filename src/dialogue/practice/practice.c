#include "dialogue/practice/practice.h"

#include <stdlib.h>
#include <string.h>

#include "dialogue/secrets_left.h"
#include "dialogue/wording.h"
#include "engine/advice/round.h"
#include "engine/game/restriction.h"
#include "engine/system/array.h"
#include "files/text/written_date.h"

static const char COMMANDS[] = "Type a guess, or hint, list, help or quit";

typedef struct {
    const Game *game;
    Screen screen;
    const Guide *guide;
    const Brief *brief;
    hb_error *error;
    Code secret;
    Code *guesses;
    int guess_count;
    Step *steps;
    Round round;
    SecretsLeft left;
    bool over;
} Practice;

static void state_rules(const Practice *practice) {
    const Screen *screen = &practice->screen;
    const Game *game = practice->game;
    if (game->dates != NOT_DATES)
        say(screen, PLAIN, "I am thinking of a birthday, written %s.\nIt is ",
            date_pattern(game->dates));
    else
        say(screen, PLAIN, "My secret is ");
    say_which_secrets(screen);
    say(screen, PLAIN, ".\nI answer each guess with %s.\n", reply_words(game).meaning);
    if (practice->brief->max_depth)
        say(screen, PLAIN, "You have %d %s.\n", practice->brief->max_depth,
            query_noun(practice->brief->max_depth));
}

static void show_help(const Practice *practice) {
    state_rules(practice);
    say(&practice->screen, PLAIN,
        "  CODE   a guess\n"
        "  hint   show a good guess\n"
        "  list   show the replies so far and what still fits them\n"
        "  quit   give up, and see the secret and your grades\n"
        "Where one of these words is itself a guess, put a slash before it, as in /hint.\n");
}

/* From here on, HB_NO with a message means that the line is refused and asked for again. */
static hb_status read_guess(const Practice *practice, const char *text, Code *guess) {
    const Game *game = practice->game;
    if (typed_code_parse(game, text, guess, practice->error))
        return HB_NO;
    if (round_is_named(&practice->round, practice->secret, *guess))
        return HB_OK;
    const CodeName name = game_code_name(game, *guess);
    if (game_parse_guess(game, name.text, guess, practice->error))
        return HB_NO;
    return game_check_allowed(game, practice->steps, practice->round.queries, *guess,
                              practice->error);
}

static hb_status answer(Practice *practice, Code guess) {
    const Screen *screen = &practice->screen;
    Code *guesses = array_grow(practice->guesses, practice->guess_count, sizeof *guesses);
    practice->guesses = guesses ? guesses : practice->guesses;
    Step *steps = array_grow(practice->steps, practice->guess_count, sizeof *steps);
    practice->steps = steps ? steps : practice->steps;
    if (!guesses || !steps)
        return OUT_OF_MEMORY(practice->error);
    guesses[practice->guess_count++] = guess;
    const Round round = practice->round = round_after(
        practice->brief, practice->secret, (Codes){guesses, practice->guess_count}, steps);
    practice->over = round.over;
    if (round.queries < practice->guess_count)
        return HB_OK;
    secrets_left_find(practice->game, steps, round.queries, NO_CODE, &practice->left);
    say(screen, PLAIN, "  %d. ", round.queries);
    say_code(screen, STRONG, guess);
    say(screen, PLAIN, "  ");
    say_reply(screen, steps[round.queries - 1].reply);
    if (!round.found)
        say(screen, FAINT, "  %d %s%s left%s", round.secrets, secret_noun(screen),
            round.secrets == 1 ? "" : "s", round.naming_is_free ? ": naming it is free" : "");
    say(screen, PLAIN, "\n");
    if (round.over && !round.found)
        say(screen, BAD, "You have no queries left.\n");
    return HB_OK;
}

static Situation situation_of(const Practice *practice) {
    return (Situation){practice->steps, practice->round.queries, practice->left.codes,
                       practice->left.count};
}

static hb_status hint(Practice *practice) {
    const SecretsLeft *left = &practice->left;
    const Guide *guide = practice->guide;
    const Situation situation = situation_of(practice);
    Proposal proposal = {.guess = left->codes[0], .proven = true};
    if (left->count > 1 && guide->advise(guide->self, &situation, true, &proposal, practice->error))
        return HB_ERROR;
    say(&practice->screen, PLAIN, "Try ");
    say_proposal(&practice->screen, &proposal, !secrets_left_hold(left, proposal.guess));
    return HB_OK;
}

static hb_status refuse(hb_error *error) {
    const hb_error fault = *error;
    return DENY(error, "%.900s. %s", fault.message, COMMANDS);
}

/* A guess comes first, because in a game of words "list" may be one. */
static hb_status take_line(void *context, char *text) {
    Practice *practice = context;
    Code guess = NO_CODE;
    if (guide_pause(practice->guide, practice->error))
        return HB_ERROR;
    if (read_guess(practice, text, &guess) == HB_OK)
        return answer(practice, guess);
    const char *word = text + (text[0] == '/');
    if (is_word(word, "hint"))
        return hint(practice);
    if (is_word(word, "list"))
        say_position(&practice->screen, practice->steps, practice->round.queries, &practice->left);
    else if (is_word(word, "help") || strcmp(word, "?") == 0)
        show_help(practice);
    else if (is_word(word, "quit"))
        practice->over = true;
    else if (text[0])
        return refuse(practice->error);
    return HB_OK;
}

/* What is found meanwhile serves the hint and the grade. */
static hb_status take_turn(Practice *practice) {
    const Guide *guide = practice->guide;
    const Situation situation = situation_of(practice);
    if (practice->left.count > 1 && practice->screen.console.attended &&
        guide->think(guide->self, &situation, NULL, practice->error))
        return HB_ERROR;
    const hb_status status = screen_take_turn(&practice->screen, "guess> ", take_line, practice,
                                              &practice->over, practice->error);
    return guide_pause(guide, practice->error) ? HB_ERROR : status;
}

static hb_status conclude(const Practice *practice, const Grader *grader) {
    const Screen *screen = &practice->screen;
    const int count = practice->round.queries;
    say(screen, PLAIN, "The secret was ");
    say_secret(screen, STRONG, practice->secret);
    say(screen, PLAIN, ".\n");
    if (practice->round.found)
        say(screen, GOOD, "Found in %d %s.\n", count, query_noun(count));
    if (count && say_scorecard(screen, grader, practice->steps, &practice->round, practice->error))
        return HB_ERROR;
    return screen_flush(screen, practice->error);
}

hb_status practice_hold(Console console, const Grader *grader, Code secret, hb_error *error) {
    const Brief *brief = advisor_brief(thinker_advisor(grader->thinker));
    const Game *game = brief->game;
    Practice practice = {.game = game,
                         .screen = screen_on(console, game),
                         .guide = thinker_guide(grader->thinker),
                         .brief = brief,
                         .error = error,
                         .secret = secret,
                         .left.codes = malloc(game->secret_count * sizeof(Code))};
    if (!practice.left.codes)
        return OUT_OF_MEMORY(error);
    practice.round = round_after(brief, secret, (Codes){0}, NULL);
    secrets_left_find(game, NULL, 0, NO_CODE, &practice.left);
    state_rules(&practice);
    say(&practice.screen, FAINT, "%s.\n\n", COMMANDS);
    hb_status status = HB_OK;
    while (!status && !practice.over)
        status = take_turn(&practice);
    if (!status)
        status = conclude(&practice, grader);
    free(practice.left.codes);
    free(practice.guesses);
    free(practice.steps);
    return status;
}
