#include "dialogue/screen.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "engine/system/ascii.h"
#include "files/text/line.h"
#include "files/text/text.h"

/* Longer lists are easier to scan as bare codes. */
enum { WIDTH = 79, MOST_DATES_IN_WORDS = 3 };

Screen screen_on(Console console, const Game *game) {
    return (Screen){console, wants_colour(console.out), game};
}

hb_status screen_flush(const Screen *screen, hb_error *error) {
    if (fflush(screen->console.out) != 0 || ferror(screen->console.out))
        return FAIL(error, "cannot write the dialogue: %s", strerror(errno));
    return HB_OK;
}

/* HB_NO at the end of the input. */
static hb_status ask(const Screen *screen, const char *prompt, Line *line, hb_error *error) {
    const Console *console = &screen->console;
    if (!console->edit_line)
        say(screen, PLAIN, "%s", prompt);
    if (screen_flush(screen, error))
        return HB_ERROR;
    if (!console->edit_line)
        return line_read(console->input, line, ANY_SCRIPT, error);
    char *typed = console->edit_line(prompt);
    if (!typed)
        return HB_NO;
    line_set(line, typed, strlen(typed), ANY_SCRIPT);
    free(typed);
    return HB_OK;
}

bool is_word(const char *text, const char *word) {
    return equal_in_any_case(text, word) || (ascii_lower(text[0]) == word[0] && !text[1]);
}

/* NULL ends a style. */
static void set_style(const Screen *screen, const char *style) {
    if (screen->colour)
        fprintf(screen->console.out, "\033[%sm", style ? style : "0");
}

static const char *const STYLES[] = {
    [FAINT] = "2", [STRONG] = "1;36", [GOOD] = "1;32", [BAD] = "1;31"};

void say(const Screen *screen, Tone tone, const char *format, ...) {
    if (tone != PLAIN)
        set_style(screen, STYLES[tone]);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(screen->console.out, format, arguments);
    va_end(arguments);
    if (tone != PLAIN)
        set_style(screen, NULL);
}

hb_status say_status(const Screen *screen, const char *text, hb_error *error) {
    say(screen, FAINT, "%s\n", text);
    return screen_flush(screen, error);
}

/* In one write: save the cursor, go up, clear that line, write without wrapping, and go back. */
void restate_status(const Screen *screen, const char *text) {
    if (!screen->colour)
        return;
    fprintf(screen->console.out, "\0337\033[A\r\033[2K\033[?7l%s\033[?7h\0338", text);
    fflush(screen->console.out);
}

/* Shows a refusal as a sentence. It may quote what was typed, so it is made safe for a terminal. */
static void say_refusal(const Screen *screen, const hb_error *error) {
    hb_error sentence = *error;
    sentence.message[0] = ascii_upper(sentence.message[0]);
    set_style(screen, STYLES[BAD]);
    text_show(screen->console.out, sentence.message);
    say(screen, BAD, ".\n");
}

hb_status screen_take_turn(const Screen *screen, const char *prompt, LineTaker *take, void *context,
                           bool *over, hb_error *error) {
    Line line;
    hb_status status = ask(screen, prompt, &line, error);
    if (status == HB_NO) {
        say(screen, PLAIN, "\n");
        *over = true;
        return HB_OK;
    }
    status = status ? status : take(context, line.text);
    if (status != HB_NO)
        return status;
    say_refusal(screen, error);
    return HB_OK;
}

void say_code(const Screen *screen, Tone tone, Code code) {
    const Game *game = screen->game;
    bool painted = false;
    for (int place = 0; screen->colour && place < game->rules.length; place++)
        painted |= symbol_colour(&game->name.alphabet, code_symbol(code, place)) != NO_COLOUR;
    if (painted)
        code_paint(screen->console.out, &game->name.alphabet, code, game->rules.length);
    else
        say(screen, tone, "%s", game_code_name(game, code).text);
}

void say_secret(const Screen *screen, Tone tone, Code secret) {
    if (screen->game->dates == NOT_DATES)
        say_code(screen, tone, secret);
    else
        say(screen, tone, "%s", secret_text(secret, DATE_LENGTH, screen->game->dates).text);
}

void say_reply(const Screen *screen, Reply reply) {
    static const char *const TILES[MARKS] = {
        [MARK_ABSENT] = "97;100", [MARK_ELSEWHERE] = "30;43", [MARK_HIT] = "30;42"};
    const Rules rules = screen->game->rules;
    const ShortText text = reply_text(reply, rules);
    if (rules.replies != REPLIES_PLACES) {
        say(screen, PLAIN, "%s", text.text);
        return;
    }
    for (int place = 0; place < rules.length; place++) {
        set_style(screen, TILES[reply_mark(reply, place, rules.length)]);
        say(screen, PLAIN, "%c", text.text[place]);
    }
    set_style(screen, NULL);
}

static bool are_said_in_words(const Screen *screen, int count) {
    return screen->game->dates != NOT_DATES && count <= MOST_DATES_IN_WORDS;
}

/* Says secrets until the next would pass the column `last`, but at least one. Returns how many. */
static int fill_line(const Screen *screen, int column, int last, const Code *secrets, int count,
                     bool in_words) {
    const Game *game = screen->game;
    for (int i = 0; i < count; i++) {
        column +=
            2 + text_show(NULL, in_words ? secret_text(secrets[i], DATE_LENGTH, game->dates).text
                                         : game_code_name(game, secrets[i]).text);
        if (i > 0 && column > (i + 1 < count ? last : WIDTH))
            return i;
        say(screen, PLAIN, "  ");
        (in_words ? say_secret : say_code)(screen, PLAIN, secrets[i]);
    }
    return count;
}

void say_secrets(const Screen *screen, const Code *secrets, int count) {
    for (int said = 0; said < count;) {
        said += fill_line(screen, 0, WIDTH, secrets + said, count - said,
                          are_said_in_words(screen, count));
        say(screen, PLAIN, "\n");
    }
}

void say_secrets_on_one_line(const Screen *screen, int column, const Code *secrets, int count) {
    const int last = WIDTH - snprintf(NULL, 0, "  and %d more", count);
    const int said =
        fill_line(screen, column, last, secrets, count, are_said_in_words(screen, count));
    if (said < count)
        say(screen, PLAIN, "  and %d more", count - said);
    say(screen, PLAIN, "\n");
}

void say_steps(const Screen *screen, const Step *steps, int count) {
    for (int i = 0; i < count; i++) {
        say(screen, PLAIN, "  %d. ", i + 1);
        say_code(screen, PLAIN, steps[i].guess);
        say(screen, PLAIN, "  ");
        say_reply(screen, steps[i].reply);
        say(screen, PLAIN, "\n");
    }
}

const char *secret_noun(const Screen *screen) {
    return screen->game->dates == NOT_DATES ? "secret" : "date";
}
