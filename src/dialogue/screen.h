/* How a dialogue with a person reads and writes. */
#pragma once

#include <stdio.h>

#include "engine/game/date.h"

typedef struct {
    FILE *input;
    FILE *out;
    /* Unless NULL, takes the place of `input`: a line from malloc, or NULL at the end. */
    char *(*edit_line)(const char *prompt);
    bool attended; /* by a person at a terminal, who takes time over each line */
} Console;

typedef struct {
    Console console;
    bool colour;
    const Game *game;
} Screen;

/* In colour only at a terminal that has it, and unless NO_COLOR is set. */
Screen screen_on(Console console, const Game *game);

hb_status screen_flush(const Screen *screen, hb_error *error);

/* To refuse the line, it returns HB_NO and writes the reason to the error of `screen_take_turn`. */
typedef hb_status LineTaker(void *context, char *text);

/* Asks for a line, hands it over, and tells any refusal. Sets `over` at the end of the input. */
hb_status screen_take_turn(const Screen *screen, const char *prompt, LineTaker *take, void *context,
                           bool *over, hb_error *error);

/* The whole word or its first letter, in either case. */
bool is_word(const char *text, const char *word);

typedef enum { PLAIN, FAINT, STRONG, GOOD, BAD } Tone;

__attribute__((format(printf, 3, 4))) void say(const Screen *screen, Tone tone, const char *format,
                                               ...);

/* The status is a line just above the prompt. Another thread may restate it while the person types.
 * That takes a terminal that can move its cursor, so it is done only where colour is used. */
hb_status say_status(const Screen *screen, const char *text, hb_error *error);
void restate_status(const Screen *screen, const char *text);

/* Symbols that are colours keep their own colour, whatever the tone. */
void say_code(const Screen *screen, Tone tone, Code code);

/* The same, but a date is also given in words. */
void say_secret(const Screen *screen, Tone tone, Code secret);

void say_reply(const Screen *screen, Reply reply);

/* All of them, on as many lines as they take. */
void say_secrets(const Screen *screen, const Code *secrets, int count);

/* Ends the line, which has reached `column`, with as many as fit and a count of the rest. */
void say_secrets_on_one_line(const Screen *screen, int column, const Code *secrets, int count);

/* Numbered from 1, as `fix` takes them. */
void say_steps(const Screen *screen, const Step *steps, int count);

/* "date" or "secret". */
const char *secret_noun(const Screen *screen);

static inline const char *query_noun(int count) {
    return count == 1 ? "query" : "queries";
}
