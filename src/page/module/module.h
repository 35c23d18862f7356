/* The engine as a page's scripts call it, through web/board/engine.js. Each call prints its answers
 * as lines of JSON, and returns NULL or else the reason why it failed.
 *
 * Codes are written as by `code_text`, and steps as in "3517.0H1B 1463.1H0B". */
#pragma once

#include "engine/advice/advisor.h"
#include "engine/advice/referee/widening.h"
#include "engine/game/date.h"

#define EXPORTED __attribute__((visibility("default")))

typedef struct {
    Game *game;
    Analyser *analyser; /* made by the first search */
} OpenGame;

/* open_game.c. The description has lines of a name, a space and a value. A name is that of a
 * game's option, or one that `describeGame` in the scripts adds. The answer's `handle` is the
 * `open` of the other calls. */
EXPORTED const char *page_open(char *description);
EXPORTED const char *page_close(OpenGame *open);

/* referee.c: the rules, which take no search. */
EXPORTED const char *page_fitting(const OpenGame *open, const char *steps, int most);
EXPORTED const char *page_split(const OpenGame *open, const char *steps, const char *guess);
EXPORTED const char *page_check_guess(const OpenGame *open, const char *steps, const char *guess);
EXPORTED const char *page_check_reply(const OpenGame *open, const char *steps, const char *step);
EXPORTED const char *page_standing(const OpenGame *open, int max_depth, const char *steps);
EXPORTED const char *page_corrections(const OpenGame *open, const char *steps, int most);
EXPORTED const char *page_widenings(const OpenGame *open, const char *steps, const char *denied);
EXPORTED const char *page_round(const OpenGame *open, int max_depth, const char *secret,
                                const char *guesses);
EXPORTED const char *page_draw(const OpenGame *open, unsigned seed);

/* typed.c. `page_read_date` gives no answer for text that lacks the form of a date, and an empty
 * code for a day that does not exist. */
EXPORTED const char *page_read_symbols(const OpenGame *open, const char *text);
EXPORTED const char *page_read_date(bool day_first, const char *text);
EXPORTED const char *page_read_reply(const OpenGame *open, const char *text, Notations used);

/* advice.c: the calls of engine/advice/advisor.h. An empty code is NO_CODE. The advisor follows
 * `moves` if there are any, and otherwise consults the book. The answer is its handle. */
EXPORTED const char *page_open_advisor(const OpenGame *open, int max_depth, bool graded,
                                       const char *moves, bool proven);
EXPORTED const char *page_close_advisor(Advisor *advisor);
EXPORTED const char *page_advise(const Advisor *advisor, const char *steps, const char *held,
                                 double running);
EXPORTED const char *page_grade(const Advisor *advisor, const char *steps, const char *guess,
                                double seconds);
EXPORTED const char *page_learn(Advisor *advisor, const char *steps, const char *first, int kind,
                                const char *moves);
EXPORTED const char *page_spend(Advisor *advisor, const char *steps, const char *first,
                                double allowed, double seconds);
/* For a worker. It answers with each finding, as {kind, moves}. */
EXPORTED const char *page_run_errand(OpenGame *open, int max_depth, bool graded, const char *steps,
                                     const char *first, double seconds, bool wants_quick_guess);

static inline const char *json_bool(bool value) {
    return value ? "true" : "false";
}

/* As it stands in a report's address. */
static inline const char *widening_name(const Game *game, Widening widening) {
    return widening == OTHER_GUESSES ? "guesses" : date_pattern(widened_order(game, widening));
}

/* arguments.c. Every call describes its failure here. */
extern hb_error failure;

/* What a call returns. */
const char *conclude(hb_status status);

hb_status read_code(const Game *game, const char *text, Code *code);
hb_status read_code_if_any(const Game *game, const char *text, Code *code);

/* Codes with spaces between them, in their order. The caller frees `list->codes`. */
hb_status read_codes(const char *text, int length, int symbols, CodeList *list);

/* They last until the next steps are read. */
hb_status read_steps(const Game *game, const char *text, Steps *steps);
