#include "dialogue/dialogue.h"

#include <stdlib.h>
#include <string.h>

#include "dialogue/dead_end.h"
#include "dialogue/secrets_left.h"
#include "dialogue/wording.h"
#include "engine/advice/brief.h"
#include "engine/advice/referee/slips.h"
#include "engine/advice/referee/widening.h"
#include "engine/game/history.h"
#include "engine/system/array.h"
#include "engine/system/ascii.h"
#include "engine/system/minmax.h"
#include "files/text/written_date.h"

/* The secrets in question: those of the game or, once none fits, its other guesses. */
typedef struct {
    const Guide *guide;
    Code denied; /* the lone secret, once the player has said no to it; else NO_CODE */
} Pool;

/* The game as it was before an action, for `undo`. No action changes more than one earlier step. */
typedef struct {
    int step_count;
    int fixed;   /* the number of the reply that was corrected, or 0 */
    Reply reply; /* what that had been */
    Code listed_denied, outside_denied;
    bool goes_outside;
} Before;

/* How many secrets are left decides the phase: several, one or none. */
typedef struct {
    const Dialogue *dialogue;
    const Game *game;
    Screen screen; /* has the pool's game */
    hb_error *error;
    Step *steps;
    int step_count;
    Before *past;
    int past_count;
    Pool listed, outside;
    Pool *pool;
    bool goes_outside;     /* the player has typed `more` */
    bool could_go_outside; /* no secret is left, but some other guess fits */
    SecretsLeft left;
    Notations notations; /* in which the player has replied */
    Code guess;          /* what a bare reply answers */
    bool unproven;       /* that guess may yet be bettered */
    bool moved;          /* the position is not the one last shown */
    bool over;
} Talk;

static void state_assumption(const Talk *talk) {
    if (talk->game->dates != NOT_DATES)
        say(&talk->screen, PLAIN, "Think of a birthday, written %s.\nI assume that it is ",
            date_pattern(talk->game->dates));
    else
        say(&talk->screen, PLAIN, "I assume that the secret is ");
    if (talk->pool == &talk->outside)
        say(&talk->screen, PLAIN, "one of the %d other guesses", talk->screen.game->secret_count);
    else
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
            "Reply with %s.\n"
            "  1 2 or 1H2B   one hit and two blows; also 1A2B, 1S2B, 1B2C, 1B2W, +1 -2, 1S, OUT\n",
            words.meaning);
    else
        say(&talk->screen, PLAIN, "Reply with %s, as in %s.\n", words.meaning, words.example);
    say(&talk->screen, PLAIN,
        "%s  undo          take back the last reply, fix or other action\n"
        "  fix N REPLY   correct reply N and keep the others, as in fix 1 %s\n"
        "  list          show the replies so far and what still fits them\n"
        "  quit          leave\n"
        "A probe is a guess that cannot be right, chosen for what its reply will tell.\n",
        talk->dialogue->own_guesses
            ? "  CODE=REPLY    the reply to a guess of your own; a space will do for =\n"
            : "",
        words.example);
}

void say_proposal(const Screen *screen, const Proposal *proposal, bool is_probe) {
    say_code(screen, STRONG, proposal->guess);
    if (!proposal->proven)
        say(screen, FAINT, "  (%s)", proposal->given ? "your policy" : "heuristic");
    if (proposal->sampled)
        say(screen, FAINT, "  (from a sample)");
    if (is_probe)
        say(screen, FAINT, "  (a probe: it cannot be the %s itself)", secret_noun(screen));
    say(screen, PLAIN, "\n");
}

static Situation situation_of(const Talk *talk) {
    return (Situation){talk->steps, talk->step_count, talk->left.codes, talk->left.count};
}

/* The game can go on after that, as some tables let it. */
static void say_if_spent(const Talk *talk) {
    const Brief brief = {talk->game, .max_depth = talk->dialogue->max_depth};
    if (queries_are_spent(&brief, talk->step_count))
        say(&talk->screen, BAD, "You have used the %d %s allowed.\n", brief.max_depth,
            query_noun(brief.max_depth));
}

static hb_status propose(Talk *talk, bool afresh) {
    const Screen *screen = &talk->screen;
    const Guide *guide = talk->pool->guide;
    const Situation situation = situation_of(talk);
    Proposal proposal = {0};
    if (screen_flush(screen, talk->error) ||
        guide->advise(guide->self, &situation, afresh, &proposal, talk->error))
        return HB_ERROR;
    talk->guess = proposal.guess;
    talk->unproven = !proposal.proven && !proposal.given;
    say(screen, PLAIN, "%d %ss left", talk->left.count, secret_noun(screen));
    if (proposal.most_queries)
        say(screen, PLAIN, ", at most %d more %s", proposal.most_queries,
            query_noun(proposal.most_queries));
    say(screen, PLAIN, ".\n");
    if (proposal.may_overrun)
        say(screen, BAD, "I know no way to be sure of finishing within %d.\n",
            talk->dialogue->max_depth);
    say_if_spent(talk);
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
    if (guess_is_due(talk)) {
        say(&talk->screen, PLAIN, "1 %s left, which is guess %d.\n", secret_noun(&talk->screen),
            talk->step_count + 1);
        say_if_spent(talk);
    }
    say(&talk->screen, STRONG, "Is it ");
    say_secret(&talk->screen, STRONG, talk->guess);
    say(&talk->screen, STRONG, "?\n");
}

static DeadEnd dead_end_of(const Talk *talk) {
    return (DeadEnd){talk->steps, talk->step_count, talk->listed.denied, talk->outside.denied};
}

static hb_status explain_dead_end(const Talk *talk) {
    const DeadEnd dead_end = dead_end_of(talk);
    return dead_end_explain(&talk->screen, &dead_end, talk->error);
}

static void find_secrets(Talk *talk, Pool *pool) {
    talk->pool = pool;
    talk->screen.game = pool->guide->game;
    secrets_left_find(talk->screen.game, talk->steps, talk->step_count, pool->denied, &talk->left);
}

static hb_status show_position(Talk *talk) {
    const DeadEnd dead_end = dead_end_of(talk);
    talk->moved = false;
    find_secrets(talk, &talk->listed);
    talk->goes_outside &= talk->left.count == 0;
    talk->could_go_outside =
        talk->left.count == 0 && dead_end_has_other_guesses(talk->game, &dead_end);
    if (talk->goes_outside && talk->could_go_outside)
        find_secrets(talk, &talk->outside);
    say(&talk->screen, PLAIN, "\n");
    if (talk->left.count == 0)
        return explain_dead_end(talk);
    if (talk->left.count > 1)
        return propose(talk, false);
    ask_if_right(talk);
    return HB_OK;
}

static hb_status list(const Talk *talk) {
    if (talk->left.count == 0)
        return explain_dead_end(talk);
    say_position(&talk->screen, talk->steps, talk->step_count, &talk->left);
    return HB_OK;
}

static hb_status finish(Talk *talk) {
    int count = talk->step_count + guess_is_due(talk);
    say(&talk->screen, GOOD, "Found in %d %s.\n", count, query_noun(count));
    talk->over = true;
    return HB_OK;
}

static hb_status move_on(Talk *talk) {
    talk->moved = true;
    return HB_OK;
}

/* After a new or corrected reply. A winner that is the one secret left gets the usual question. Any
 * other would lead to a dead end, so it ends the game at once. */
static hb_status move_on_or_win(Talk *talk) {
    const Rules rules = talk->game->rules;
    const Code winner = winning_guess(talk->game, talk->steps, talk->step_count);
    const bool is_listed = game_find_secret(talk->pool->guide->game, winner) >= 0;
    if (winner == NO_CODE || (is_listed && winner != talk->pool->denied &&
                              history_fits(talk->steps, talk->step_count, winner, rules)))
        return move_on(talk);
    say(&talk->screen, PLAIN, "\nIt is ");
    say_secret(&talk->screen, STRONG, winner);
    say(&talk->screen, PLAIN, "%s.\n",
        game_find_secret(talk->game, winner) >= 0 ? "" : ", which is not on my list");
    for (int i = 0; i < talk->step_count; i++) {
        const Reply right = score(talk->steps[i].guess, winner, rules);
        if (right != talk->steps[i].reply)
            say(&talk->screen, PLAIN, "Reply %d should then have been %s.\n", i + 1,
                reply_text(right, rules).text);
    }
    return finish(talk);
}

/* Every action begins with this. */
static hb_status remember(Talk *talk, int fixed) {
    Before *past = array_grow(talk->past, talk->past_count, sizeof *past);
    if (!past)
        return OUT_OF_MEMORY(talk->error);
    talk->past = past;
    past[talk->past_count++] = (Before){talk->step_count,
                                        fixed,
                                        fixed ? talk->steps[fixed - 1].reply : 0,
                                        talk->listed.denied,
                                        talk->outside.denied,
                                        talk->goes_outside};
    return HB_OK;
}

static hb_status deny(Talk *talk) {
    if (remember(talk, 0))
        return HB_ERROR;
    talk->pool->denied = talk->guess;
    return move_on(talk);
}

static hb_status go_outside(Talk *talk) {
    const Guide *guide = talk->listed.guide;
    if (remember(talk, 0) || guide->look_outside(guide->self, &talk->outside.guide, talk->error))
        return HB_ERROR;
    talk->goes_outside = true;
    return move_on(talk);
}

/* Enter alone asks for the best guess so far, if the one shown is not proven. */
static hb_status ask_again(Talk *talk) {
    if (talk->left.count < 2 || !talk->unproven || !talk->screen.console.attended)
        return HB_OK;
    const Code before = talk->guess;
    say(&talk->screen, PLAIN, "\n");
    if (propose(talk, true))
        return HB_ERROR;
    const CodeName name = game_code_name(talk->game, before);
    if (talk->guess != before)
        say(&talk->screen, PLAIN, "If you have already played %s, type %s=REPLY.\n", name.text,
            name.text);
    return HB_OK;
}

static void set_reply(Talk *talk, int number, Reply reply) {
    Step *step = &talk->steps[number - 1];
    step->reply = reply;
    say(&talk->screen, PLAIN, "Reply %d, to %s, is now %s.\n", number,
        game_code_name(talk->game, step->guess).text, reply_text(reply, talk->game->rules).text);
}

/* From here on, HB_NO with a message means that the line is refused and asked for again. */
static hb_status undo(Talk *talk) {
    if (talk->past_count == 0)
        return DENY(talk->error, "there is nothing to undo");
    const Before before = talk->past[--talk->past_count];
    if (before.fixed)
        set_reply(talk, before.fixed, before.reply);
    if (before.step_count < talk->step_count) {
        const Step step = talk->steps[--talk->step_count];
        say(&talk->screen, PLAIN, "Took back %s to %s.\n",
            reply_text(step.reply, talk->game->rules).text,
            game_code_name(talk->game, step.guess).text);
    }
    talk->listed.denied = before.listed_denied;
    talk->outside.denied = before.outside_denied;
    talk->goes_outside = before.goes_outside;
    return move_on(talk);
}

/* Reads the reply to the guess that follows the first `made` steps. */
static hb_status read_reply(Talk *talk, const char *text, int made, Step *step) {
    const Rules rules = talk->game->rules;
    Slips slips;
    if (reply_read(text, rules, &talk->notations, &step->reply, talk->error))
        return HB_NO;
    const hb_status status = step_check(talk->game, talk->steps, made, *step, &slips, talk->error);
    if (status != HB_NO || slips.count == 0)
        return status;
    const hb_error fault = *talk->error;
    return DENY(talk->error, "%.850s. Perhaps you meant %s%s%s", fault.message,
                reply_text(slips.meant[0], rules).text, slips.count > 1 ? " or " : "",
                slips.count > 1 ? reply_text(slips.meant[1], rules).text : "");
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
    Step step = talk->steps[number - 1];
    const hb_status status = read_reply(talk, rest + 1, (int)number - 1, &step);
    if (status)
        return status;
    if (remember(talk, (int)number))
        return HB_ERROR;
    set_reply(talk, (int)number, step.reply);
    talk->listed.denied = talk->outside.denied = NO_CODE;
    return move_on_or_win(talk);
}

static hb_status take_reply(Talk *talk, Code guess, const char *text) {
    Step step = {.guess = guess};
    const hb_status status = read_reply(talk, text, talk->step_count, &step);
    if (status)
        return status;
    if (talk->left.count == 1 && guess == talk->guess && step.reply == reply_win(talk->game->rules))
        return finish(talk);
    if (remember(talk, 0))
        return HB_ERROR;
    Step *steps = array_grow(talk->steps, talk->step_count, sizeof step);
    if (!steps)
        return OUT_OF_MEMORY(talk->error);
    talk->steps = steps;
    steps[talk->step_count++] = step;
    return move_on_or_win(talk);
}

/* Any code is taken, even one that the game does not allow: it was played, and its reply counts. */
static hb_status take_own_guess(Talk *talk, char *text, char *gap) {
    if (!talk->dialogue->own_guesses)
        return DENY(talk->error, "I follow only my own guesses; hitblow assist takes yours too");
    char *end = gap;
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    Code guess = NO_CODE;
    if (typed_code_parse(talk->game, text, &guess, talk->error))
        return HB_NO;
    return take_reply(talk, guess, gap + 1);
}

static bool is_reply(const Talk *talk, const char *text) {
    Notations notations = talk->notations;
    return !reply_read(text, talk->game->rules, &notations, &(Reply){0}, &(hb_error){0});
}

/* Where a guess ends and its reply begins, or NULL. That is at the last =, since the name of a
 * symbol may hold one too. In "123 1 1", it is the first space that has a code before it and a
 * reply after it. Failing that, it is one with a code before it, so that the reply gets the blame.
 */
static char *find_gap(const Talk *talk, char *text) {
    char *found = strrchr(text, '=');
    if (found || is_reply(talk, text))
        return found;
    for (char *gap = text; (gap = strchr(gap, ' ')); gap++) {
        *gap = '\0';
        const bool follows_code = !typed_code_parse(talk->game, text, &(Code){0}, &(hb_error){0});
        *gap = ' ';
        if (follows_code && is_reply(talk, gap + 1))
            return gap;
        found = follows_code && talk->game->rules.length > 1 ? gap : found;
    }
    return found;
}

/* Keyboards for Japanese, Chinese and Korean type their own space and =. */
static void narrow_gaps(char *text) {
    char *out = text;
    for (const char *at = text; *at; out++) {
        const bool is_space = starts_in_any_case(at, "\u3000");
        const bool is_equals = starts_in_any_case(at, "＝");
        *out = (char)(is_space ? ' ' : is_equals ? '=' : *at);
        at += is_space || is_equals ? strlen("＝") : 1;
    }
    *out = '\0';
}

static hb_status take_answer(Talk *talk, char *text) {
    char *gap = find_gap(talk, text);
    if (gap)
        return take_own_guess(talk, text, gap);
    if (talk->left.count == 0 && talk->could_go_outside && is_word(text, "more"))
        return go_outside(talk);
    if (talk->left.count == 0)
        return DENY(talk->error, "nothing fits: correct a reply with fix N REPLY or undo, or quit");
    if (talk->left.count == 1 && is_word(text, "yes"))
        return finish(talk);
    if (talk->left.count == 1 && is_word(text, "no"))
        return deny(talk);
    hb_status status = take_reply(talk, talk->guess, text);
    if (status == HB_NO && talk->left.count == 1 && !ascii_is_digit(text[0]) &&
        !is_reply(talk, text))
        return DENY(talk->error, "please answer yes or no");
    return status;
}

static hb_status take_line(void *context, char *text) {
    Talk *talk = context;
    if (guide_pause(talk->pool->guide, talk->error))
        return HB_ERROR;
    narrow_gaps(text);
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
    else
        return text[0] ? take_answer(talk, text) : ask_again(talk);
    return HB_OK;
}

static const char *prompt_of(const Talk *talk) {
    if (talk->left.count == 0)
        return talk->could_go_outside ? "more, fix, undo or quit> " : "fix, undo or quit> ";
    return talk->left.count == 1 ? "yes or no> " : reply_words(talk->game).prompt;
}

static hb_status take_turn(Talk *talk) {
    if (talk->moved && show_position(talk))
        return HB_ERROR;
    const Guide *guide = talk->pool->guide;
    const Situation situation = situation_of(talk);
    if (talk->left.count > 1 && talk->screen.console.attended &&
        guide->think(guide->self, &situation, &talk->screen, talk->error))
        return HB_ERROR;
    const hb_status status =
        screen_take_turn(&talk->screen, prompt_of(talk), take_line, talk, &talk->over, talk->error);
    return guide_pause(guide, talk->error) ? HB_ERROR : status;
}

hb_status dialogue_hold(const Dialogue *dialogue, hb_error *error) {
    const Game *game = dialogue->guide->game;
    Talk talk = {.dialogue = dialogue,
                 .game = game,
                 .screen = screen_on(dialogue->console, game),
                 .error = error,
                 .listed = {dialogue->guide, .denied = NO_CODE},
                 .outside.denied = NO_CODE,
                 .pool = &talk.listed,
                 .left.codes =
                     malloc(max_int(game->secret_count, game->guess_count) * sizeof(Code)),
                 .moved = true};
    if (!talk.left.codes)
        return OUT_OF_MEMORY(error);
    greet(&talk);
    hb_status status = HB_OK;
    while (!status && !talk.over)
        status = take_turn(&talk);
    free(talk.left.codes);
    free(talk.past);
    free(talk.steps);
    return status ? status : screen_flush(&talk.screen, error);
}
