#include "play/dialogue/dialogue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/ascii.h"
#include "play/dialogue/dead_end.h"
#include "play/dialogue/secrets_left.h"
#include "play/dialogue/wording.h"

/* How many secrets are left decides the phase: several, one or none. */
typedef struct {
    const Dialogue *dialogue;
    const Game *game;
    Screen screen;
    hb_error *error;
    Step *steps;
    int step_count;
    Code denied; /* the lone secret, once the player has said no to it; else NO_CODE */
    SecretsLeft left;
    Code guess; /* what a bare reply answers */
    bool moved; /* the position is not the one last shown */
    bool over;
} Talk;

static void state_assumption(const Talk *talk) {
    if (talk->game->dates != NOT_DATES)
        say(&talk->screen, PLAIN, "Think of a birthday, written %s.\nI assume that it is ",
            date_pattern(talk->game->dates));
    else
        say(&talk->screen, PLAIN, "I assume that the secret is ");
    say_which_secrets(&talk->screen);
    say(&talk->screen, PLAIN, ".\n");
}

static void greet(const Talk *talk) {
    const ReplyWords words = reply_words(talk->game);
    state_assumption(talk);
    if (is_preset_of_dates(talk->game) && talk->game->secret_count < DAYS_IN_LEAP_YEAR)
        say(&talk->screen, FAINT, "For any other date, run hitblow assist --game dates%s.\n",
            talk->game->dates == DAY_FIRST ? " --day-first" : "");
    say(&talk->screen, PLAIN, "Reply to each guess with %s, as in %s.\n", words.meaning,
        talk->game->rules.replies == REPLIES_COUNTS ? "1 2 or 1H2B" : words.example);
    say(&talk->screen, FAINT, "You can also type %sundo, fix N REPLY, list, help or quit.\n",
        talk->dialogue->own_guesses ? "CODE=REPLY, " : "");
}

static void show_help(const Talk *talk) {
    const ReplyWords words = reply_words(talk->game);
    state_assumption(talk);
    if (talk->game->rules.replies == REPLIES_COUNTS)
        say(&talk->screen, PLAIN,
            "  1 2 or 1H2B   the reply: one hit and two blows; also 1A2B, 1S2B, 1B2C, 1B2W, "
            "1E2B\n");
    else
        say(&talk->screen, PLAIN, "Reply with %s, as in %s.\n", words.meaning, words.example);
    say(&talk->screen, PLAIN,
        "%s  undo          take back the last reply\n"
        "  fix N REPLY   correct reply N and keep the others, as in fix 1 %s\n"
        "  list          show the replies so far and what still fits them\n"
        "  quit          leave\n"
        "A probe is a guess that cannot be right, chosen for what its reply will tell.\n",
        talk->dialogue->own_guesses ? "  CODE=REPLY    the reply to a guess of your own\n" : "",
        words.example);
}

void say_proposal(const Screen *screen, const Proposal *proposal, bool is_probe) {
    say_code(screen, STRONG, proposal->guess);
    if (proposal->source != PROVEN_BEST)
        say(screen, FAINT, "  (%s)", proposal->source == HEURISTIC ? "heuristic" : "your policy");
    if (is_probe)
        say(screen, FAINT, "  (a probe: it cannot be the %s itself)", secret_noun(screen));
    say(screen, PLAIN, "\n");
}

static hb_status propose(Talk *talk) {
    const Screen *screen = &talk->screen;
    Situation situation = {talk->steps, talk->step_count, talk->left.codes, talk->left.count};
    Proposal proposal = {0};
    if (talk->dialogue->advise(talk->dialogue->advisor, &situation, &proposal, talk->error))
        return HB_ERROR;
    talk->guess = proposal.guess;
    say(screen, PLAIN, "%d %ss left", talk->left.count, secret_noun(screen));
    if (proposal.most_queries)
        say(screen, PLAIN, ", at most %d more %s", proposal.most_queries,
            query_noun(proposal.most_queries));
    say(screen, PLAIN, ".\n");
    say_likeliest(screen, &talk->left);
    say(screen, PLAIN, "Guess %d: ", talk->step_count + 1);
    say_proposal(screen, &proposal, !secrets_left_hold(&talk->left, talk->guess));
    return HB_OK;
}

/* Under the goal `hit`, a secret that is known must still be guessed. */
static bool guess_is_due(const Talk *talk) {
    for (int i = 0; i < talk->step_count; i++)
        if (talk->steps[i].reply == reply_win(talk->game->rules))
            return false;
    return talk->game->goal == GOAL_HIT;
}

static void ask_if_right(Talk *talk) {
    talk->guess = talk->left.codes[0];
    if (guess_is_due(talk))
        say(&talk->screen, PLAIN, "1 %s left, which is guess %d.\n", secret_noun(&talk->screen),
            talk->step_count + 1);
    say(&talk->screen, STRONG, "Is it ");
    say_secret(&talk->screen, STRONG, talk->guess);
    say(&talk->screen, STRONG, "?\n");
}

static hb_status explain_dead_end(const Talk *talk, bool in_full) {
    DeadEnd dead_end = {talk->steps, talk->step_count, talk->denied};
    return dead_end_explain(&talk->screen, &dead_end, in_full, talk->error);
}

static hb_status show_position(Talk *talk) {
    talk->moved = false;
    secrets_left_find(talk->game, talk->steps, talk->step_count, talk->denied, &talk->left);
    say(&talk->screen, PLAIN, "\n");
    if (talk->left.count == 0)
        return explain_dead_end(talk, false);
    if (talk->left.count > 1)
        return propose(talk);
    ask_if_right(talk);
    return HB_OK;
}

static hb_status list(const Talk *talk) {
    if (talk->left.count == 0)
        return explain_dead_end(talk, true);
    say_position(&talk->screen, talk->steps, talk->step_count, &talk->left);
    return HB_OK;
}

static hb_status finish(Talk *talk) {
    int count = talk->step_count + guess_is_due(talk);
    say(&talk->screen, GOOD, "Found in %d %s.\n", count, query_noun(count));
    talk->over = true;
    return HB_OK;
}

static hb_status move_on(Talk *talk, Code denied) {
    talk->denied = denied;
    talk->moved = true;
    return HB_OK;
}

/* From here on, HB_NO with a message means that the line is refused and asked for again. */
static hb_status undo(Talk *talk) {
    if (talk->denied == NO_CODE && talk->step_count == 0)
        return DENY(talk->error, "there is nothing to undo");
    if (talk->denied == NO_CODE) {
        Step step = talk->steps[--talk->step_count];
        say(&talk->screen, PLAIN, "Took back %s to %s.\n",
            reply_text(step.reply, talk->game->rules).text,
            game_code_name(talk->game, step.guess).text);
    }
    return move_on(talk, NO_CODE);
}

static hb_status fix(Talk *talk, const char *arguments) {
    char *rest = NULL;
    long number = strtol(arguments, &rest, 10);
    if (rest == arguments || *rest != ' ')
        return DENY(talk->error, "give the reply's number and what it should be, as in fix 1 %s",
                    reply_words(talk->game).example);
    if (number < 1 || number > talk->step_count)
        return DENY(talk->error, "there is no reply %ld: you have given %d", number,
                    talk->step_count);
    Step *step = &talk->steps[number - 1];
    if (reply_parse(rest + 1, talk->game->rules, &step->reply, talk->error))
        return HB_NO;
    say(&talk->screen, PLAIN, "Reply %ld, to %s, is now %s.\n", number,
        game_code_name(talk->game, step->guess).text,
        reply_text(step->reply, talk->game->rules).text);
    return move_on(talk, NO_CODE);
}

static hb_status take_reply(Talk *talk, Code guess, const char *text) {
    Step step = {.guess = guess};
    if (reply_parse(text, talk->game->rules, &step.reply, talk->error))
        return HB_NO;
    if (talk->left.count == 1 && guess == talk->guess && step.reply == reply_win(talk->game->rules))
        return finish(talk);
    Step *steps = array_grow(talk->steps, talk->step_count, sizeof step);
    if (!steps)
        return OUT_OF_MEMORY(talk->error);
    talk->steps = steps;
    steps[talk->step_count++] = step;
    return move_on(talk, talk->denied);
}

/* It need not be one that we could have proposed: it was played, and its reply is a fact. */
static hb_status take_own_guess(Talk *talk, char *text, char *equals) {
    if (!talk->dialogue->own_guesses)
        return DENY(talk->error, "I follow only my own guesses; hitblow assist takes yours too");
    char *end = equals;
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    Code guess = NO_CODE;
    if (code_read(&talk->game->name.alphabet, text, talk->game->rules.length, talk->game->symbols,
                  &guess, talk->error))
        return HB_NO;
    return take_reply(talk, guess, equals + 1);
}

static hb_status take_answer(Talk *talk, char *text) {
    char *equals = strrchr(text, '='); /* the name of a symbol may hold one too */
    if (equals)
        return take_own_guess(talk, text, equals);
    if (talk->left.count == 0)
        return DENY(talk->error, "nothing fits: correct a reply with fix N REPLY or undo, or quit");
    if (talk->left.count == 1 && is_word(text, "yes"))
        return finish(talk);
    if (talk->left.count == 1 && is_word(text, "no"))
        return move_on(talk, talk->guess);
    hb_status status = take_reply(talk, talk->guess, text);
    if (status == HB_NO && talk->left.count == 1 && !isdigit((unsigned char)text[0]))
        return DENY(talk->error, "please answer yes or no");
    return status;
}

static hb_status take_line(void *context, char *text) {
    Talk *talk = context;
    if (is_word(text, "undo") || equal_in_any_case(text, "back"))
        return undo(talk);
    if (is_word(text, "list"))
        return list(talk);
    if (starts_in_any_case(text, "fix") && !strchr(text, '='))
        return fix(talk, text + strlen("fix"));
    if (is_word(text, "quit"))
        talk->over = true;
    else if (is_word(text, "help") || strcmp(text, "?") == 0)
        show_help(talk);
    else if (text[0])
        return take_answer(talk, text);
    return HB_OK;
}

static hb_status take_turn(Talk *talk) {
    if (talk->moved && show_position(talk))
        return HB_ERROR;
    const char *prompt = talk->left.count > 1    ? reply_words(talk->game).prompt
                         : talk->left.count == 1 ? "yes or no> "
                                                 : "fix, undo or quit> ";
    return screen_take_turn(&talk->screen, prompt, take_line, talk, &talk->over, talk->error);
}

hb_status dialogue_hold(const Dialogue *dialogue, hb_error *error) {
    Talk talk = {.dialogue = dialogue,
                 .game = dialogue->game,
                 .screen = screen_on(dialogue->console, dialogue->game),
                 .error = error,
                 .denied = NO_CODE,
                 .left.codes = malloc(dialogue->game->secret_count * sizeof(Code)),
                 .moved = true};
    if (!talk.left.codes)
        return OUT_OF_MEMORY(error);
    greet(&talk);
    hb_status status = HB_OK;
    while (!status && !talk.over)
        status = take_turn(&talk);
    free(talk.left.codes);
    free(talk.steps);
    return status ? status : screen_flush(&talk.screen, error);
}
