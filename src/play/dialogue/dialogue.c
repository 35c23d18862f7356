#include "play/dialogue/dialogue.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "game/history.h"
#include "play/dialogue/dead_end.h"
#include "play/line.h"

/* How many secrets are left decides the phase: several, one or none. */
typedef struct {
    const Dialogue *dialogue;
    const Game *game;
    Screen screen;
    hb_error *error;
    Step *steps;
    int step_count;
    Code denied; /* the lone secret, once the player has said no to it; else NO_CODE */
    Code *left;
    int left_count;
    Code guess; /* what a bare reply answers */
    bool moved; /* the position is not the one last shown */
    bool over;
} Talk;

static const char *queries(int count) {
    return count == 1 ? "query" : "queries";
}

static void state_assumption(const Talk *talk) {
    const Game *game = talk->game;
    const Screen *screen = &talk->screen;
    bool repeats = false;
    for (int i = 0; i < game->secret_count; i++)
        repeats |= code_has_repeat(game->secrets[i], game->rules.length);
    if (game->dates != NOT_DATES)
        say(screen, PLAIN, "Think of a birthday, written %s.\nI assume that it is one of %s.\n",
            date_pattern(game->dates),
            repeats ? "the 366 dates" : "the 130 dates whose four digits all differ");
    else if (strncmp(game->name.secrets, "custom-", strlen("custom-")) == 0)
        say(screen, PLAIN, "I assume that the secret is one of the %d in your list.\n",
            game->secret_count);
    else
        say(screen, PLAIN, "I assume that the secret has %d symbols from 0 to %s, %s.\n",
            game->rules.length, code_text(code_with(game->symbols - 1, 0), 1).text,
            repeats ? "perhaps with repeats" : "all different");
}

static void greet(const Talk *talk) {
    const char *symbol = talk->game->symbols > 10 ? "symbol" : "digit";
    state_assumption(talk);
    if (talk->game->dates != NOT_DATES && talk->game->secret_count < DAYS_IN_LEAP_YEAR)
        say(&talk->screen, FAINT, "For any other date, run hitblow assist --game dates%s.\n",
            talk->game->dates == DAY_FIRST ? " --day-first" : "");
    say(&talk->screen, PLAIN,
        "Reply to each guess with its hits (right %s, right place) and blows\n"
        "(right %s, wrong place), as in 1 2 or 1H2B.\n",
        symbol, symbol);
    say(&talk->screen, FAINT, "You can also type %sundo, fix N REPLY, list, help or quit.\n",
        talk->dialogue->own_guesses ? "CODE=REPLY, " : "");
}

static void show_help(const Talk *talk) {
    state_assumption(talk);
    say(&talk->screen, PLAIN,
        "  1 2 or 1H2B   the reply: one hit and two blows\n%s"
        "  undo          take back the last reply\n"
        "  fix N REPLY   correct reply N and keep the others, as in fix 1 0H2B\n"
        "  list          show the replies so far and what still fits them\n"
        "  quit          leave\n"
        "A probe is a guess that cannot be right, chosen for what its reply will tell.\n",
        talk->dialogue->own_guesses ? "  CODE=REPLY    the reply to a guess of your own\n" : "");
}

static void find_secrets_left(Talk *talk) {
    talk->left_count = 0;
    for (int i = 0; i < talk->game->secret_count; i++) {
        Code secret = talk->game->secrets[i];
        if (secret != talk->denied &&
            history_fits(talk->steps, talk->step_count, secret, talk->game->rules))
            talk->left[talk->left_count++] = secret;
    }
}

static hb_status propose(Talk *talk) {
    const Screen *screen = &talk->screen;
    Situation situation = {talk->steps, talk->step_count, talk->left, talk->left_count};
    Proposal proposal = {0};
    if (talk->dialogue->advise(talk->dialogue->advisor, &situation, &proposal, talk->error))
        return HB_ERROR;
    talk->guess = proposal.guess;
    say(screen, PLAIN, "%d %ss left", talk->left_count, secret_noun(screen));
    if (proposal.most_queries)
        say(screen, PLAIN, ", at most %d more %s", proposal.most_queries,
            queries(proposal.most_queries));
    say(screen, PLAIN, ".\nGuess %d: ", talk->step_count + 1);
    say(screen, STRONG, "%s", code_text(talk->guess, talk->game->rules.length).text);
    if (proposal.heuristic)
        say(screen, FAINT, "  (heuristic)");
    if (code_find(talk->left, talk->left_count, talk->guess) < 0)
        say(screen, FAINT, "  (a probe: it cannot be the %s itself)", secret_noun(screen));
    say(screen, PLAIN, "\n");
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
    talk->guess = talk->left[0];
    if (guess_is_due(talk))
        say(&talk->screen, PLAIN, "1 %s left, which is guess %d.\n", secret_noun(&talk->screen),
            talk->step_count + 1);
    say(&talk->screen, STRONG, "Is it %s?\n",
        secret_text(talk->guess, talk->game->rules.length, talk->game->dates).text);
}

static hb_status explain_dead_end(const Talk *talk, bool in_full) {
    DeadEnd dead_end = {talk->steps, talk->step_count, talk->denied};
    return dead_end_explain(&talk->screen, &dead_end, in_full, talk->error);
}

static hb_status show_position(Talk *talk) {
    talk->moved = false;
    find_secrets_left(talk);
    say(&talk->screen, PLAIN, "\n");
    if (talk->left_count == 0)
        return explain_dead_end(talk, false);
    if (talk->left_count > 1)
        return propose(talk);
    ask_if_right(talk);
    return HB_OK;
}

static hb_status list(const Talk *talk) {
    if (talk->left_count == 0)
        return explain_dead_end(talk, true);
    say_steps(&talk->screen, talk->steps, talk->step_count);
    say(&talk->screen, PLAIN, "Still possible:\n");
    say_secrets(&talk->screen, 0, talk->left, talk->left_count, MAX_CODES);
    return HB_OK;
}

static hb_status finish(Talk *talk) {
    int count = talk->step_count + guess_is_due(talk);
    say(&talk->screen, GOOD, "Found in %d %s.\n", count, queries(count));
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
            code_text(step.guess, talk->game->rules.length).text);
    }
    return move_on(talk, NO_CODE);
}

static hb_status fix(Talk *talk, const char *arguments) {
    char *rest = NULL;
    long number = strtol(arguments, &rest, 10);
    if (rest == arguments || *rest != ' ')
        return DENY(talk->error, "give the reply's number and what it should be, as in fix 1 0H2B");
    if (number < 1 || number > talk->step_count)
        return DENY(talk->error, "there is no reply %ld: you have given %d", number,
                    talk->step_count);
    Step *step = &talk->steps[number - 1];
    if (reply_parse(rest + 1, talk->game->rules, &step->reply, talk->error))
        return HB_NO;
    say(&talk->screen, PLAIN, "Reply %ld, to %s, is now %s.\n", number,
        code_text(step->guess, talk->game->rules.length).text,
        reply_text(step->reply, talk->game->rules).text);
    return move_on(talk, NO_CODE);
}

static hb_status take_reply(Talk *talk, Code guess, const char *text) {
    Step step = {.guess = guess};
    if (reply_parse(text, talk->game->rules, &step.reply, talk->error))
        return HB_NO;
    if (talk->left_count == 1 && guess == talk->guess && step.reply == reply_win(talk->game->rules))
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
    if (code_parse(text, talk->game->rules.length, talk->game->symbols, &guess, talk->error))
        return HB_NO;
    return take_reply(talk, guess, equals + 1);
}

/* The whole word or its first letter, in either case. */
static bool is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0 || (tolower((unsigned char)text[0]) == word[0] && !text[1]);
}

static hb_status take_answer(Talk *talk, char *text) {
    char *equals = strchr(text, '=');
    if (equals)
        return take_own_guess(talk, text, equals);
    if (talk->left_count == 0)
        return DENY(talk->error, "nothing fits: correct a reply with fix N REPLY or undo, or quit");
    if (talk->left_count == 1 && is_word(text, "yes"))
        return finish(talk);
    if (talk->left_count == 1 && is_word(text, "no"))
        return move_on(talk, talk->guess);
    if (talk->left_count == 1 && !isdigit((unsigned char)text[0]))
        return DENY(talk->error, "please answer yes or no");
    return take_reply(talk, talk->guess, text);
}

static hb_status take_line(Talk *talk, char *text) {
    if (is_word(text, "undo"))
        return undo(talk);
    if (is_word(text, "list"))
        return list(talk);
    if (strncasecmp(text, "fix", strlen("fix")) == 0 && !strchr(text, '='))
        return fix(talk, text + strlen("fix"));
    if (is_word(text, "quit"))
        talk->over = true;
    else if (is_word(text, "help") || strcmp(text, "?") == 0)
        show_help(talk);
    else if (text[0])
        return take_answer(talk, text);
    return HB_OK;
}

static hb_status flush(const Talk *talk) {
    if (fflush(talk->screen.out) != 0 || ferror(talk->screen.out))
        return FAIL(talk->error, "cannot write the dialogue: %s", strerror(errno));
    return HB_OK;
}

/* HB_NO at the end of the input. */
static hb_status read_answer(const Talk *talk, Line *line) {
    const Dialogue *dialogue = talk->dialogue;
    const char *prompt = talk->left_count > 1    ? "hits and blows> "
                         : talk->left_count == 1 ? "yes or no> "
                                                 : "fix, undo or quit> ";
    if (!dialogue->edit_line) {
        say(&talk->screen, PLAIN, "%s", prompt);
        return flush(talk) ? HB_ERROR : line_read(dialogue->input, line, talk->error);
    }
    if (flush(talk))
        return HB_ERROR;
    char *typed = dialogue->edit_line(prompt);
    if (!typed)
        return HB_NO;
    line_set(line, typed, strlen(typed));
    free(typed);
    return HB_OK;
}

static hb_status take_turn(Talk *talk) {
    if (talk->moved && show_position(talk))
        return HB_ERROR;
    Line line;
    hb_status status = read_answer(talk, &line);
    if (status == HB_NO) {
        say(&talk->screen, PLAIN, "\n");
        talk->over = true;
        return HB_OK;
    }
    status = status ? status : take_line(talk, line.text);
    if (status != HB_NO)
        return status;
    const char *message = talk->error->message;
    say(&talk->screen, BAD, "%c%s.\n", toupper((unsigned char)message[0]), message + 1);
    return HB_OK;
}

hb_status dialogue_hold(const Dialogue *dialogue, hb_error *error) {
    Talk talk = {.dialogue = dialogue,
                 .game = dialogue->game,
                 .screen = screen_on(dialogue->out, dialogue->game),
                 .error = error,
                 .denied = NO_CODE,
                 .left = malloc(dialogue->game->secret_count * sizeof(Code)),
                 .moved = true};
    if (!talk.left)
        return OUT_OF_MEMORY(error);
    greet(&talk);
    hb_status status = HB_OK;
    while (!status && !talk.over)
        status = take_turn(&talk);
    free(talk.left);
    free(talk.steps);
    return status ? status : flush(&talk);
}
