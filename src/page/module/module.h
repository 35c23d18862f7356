/* The engine as a page's scripts call it, through web/board/engine.js. Each call prints its answers
 * as lines of JSON, and returns NULL or else the reason why it failed.
 *
 * Codes are written as by `code_text`, and steps as in "3517.0H1B 1463.1H0B". */
#pragma once

#include "engine/analyser/analyser.h"

#define EXPORTED __attribute__((visibility("default")))

typedef struct {
    Game *game;
    Analyser *analyser; /* made by the first search */
} OpenGame;

/* open_game.c. The description has a line for each member of the scripts' Game: its name, a space
 * and its value. The answer's `handle` is the `open` of the other calls. */
EXPORTED const char *page_open(char *description);
EXPORTED const char *page_close(OpenGame *open);

/* referee.c: the rules, which take no search. */
EXPORTED const char *page_fitting(const OpenGame *open, const char *steps, int most);
EXPORTED const char *page_split(const OpenGame *open, const char *steps, const char *guess);
EXPORTED const char *page_score(const OpenGame *open, const char *guess, const char *secret);
EXPORTED const char *page_read_reply(const OpenGame *open, const char *text);
EXPORTED const char *page_check_guess(const OpenGame *open, const char *steps, const char *guess);
EXPORTED const char *page_near_misses(const OpenGame *open, const char *steps);
EXPORTED const char *page_draw(const OpenGame *open, unsigned seed);

/* searches.c, for a worker. They aim as `assist` does or, if `average`, as `play` does. A
 * `max_depth` of 0 is none. */
EXPORTED const char *page_book(const OpenGame *open, bool average, int max_depth);
/* Answers with each plan that beats the one in hand, whose `worst` is 0 if there is none. */
EXPORTED const char *page_advise(OpenGame *open, bool average, int max_depth, const char *steps,
                                 const char *first, double seconds, int worst, const char *total);
/* Of the last step's guess. */
EXPORTED const char *page_grade(OpenGame *open, int max_depth, const char *steps, double seconds);

/* arguments.c. Every call describes its failure here. */
extern hb_error failure;

/* What a call returns. */
const char *conclude(hb_status status);

/* Moves `*text` past the code, and a separator after it. */
hb_status take_code(const char **text, int length, int symbols, Code *code);
hb_status read_code(const Game *game, const char *text, Code *code);

/* They last until the next steps are read. */
hb_status read_steps(const Game *game, const char *text, Steps *steps);
