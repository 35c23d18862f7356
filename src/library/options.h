/* Every option of a game or of a request is declared once, in the table in options.c. The commands
 * take their flags and help from it, and `hb_options_set` and Python their names and types. To add
 * one, give it a member in hitblow.h and a line in that table, and use it in request.c or, for a
 * game, in game_choice.c.
 *
 * This file and result.h need only the engine, so the page's module can link them. */
#pragma once

#include "engine/game/game.h"

/* Who takes an option. These are bits. The first four are also the kinds of request. */
typedef enum {
    FOR_ANALYZE = 1,
    FOR_POLICY = 2,
    FOR_RANK = 4,
    FOR_REVIEW = 8,
    FOR_SEARCH = 16, /* anything that searches */
    FOR_GAME = 32
} Purpose;

typedef struct {
    const char *name; /* of the flag, without its dashes */
    hb_option_type type;
    const char *value; /* what the help calls it. "a|b" allows only those words */
    const char *help;
    unsigned purposes;
    size_t offset;      /* of its member in hb_options */
    size_t list_offset; /* of the member that takes an array in place of a file */
    int least, most;    /* of an HB_NUMBER */
    bool takes_list;    /* in a batch, which has a job for each of its values */
} OptionForm;

#define DATE_ORDERS "mdy|dmy|ymd" /* in the order of WrittenOrder */

/* Up to one without a name. */
extern const OptionForm OPTIONS[];

/* An underscore will do for a dash. NULL if none of those purposes has such an option. */
const OptionForm *option_find(unsigned purposes, const char *name);

/* Checks a value as a person writes it, and stores it in `target`, whose C type follows from the
 * option's. A text is not copied. A flag takes NULL, or yes or no as a table has them. */
hb_status option_read(const OptionForm *option, const char *text, void *target, hb_error *error);

/* The place of `text` among words such as "json|dot", counting from 1. 0 if it is none of them. */
int choice_place(const char *choices, const char *text);

struct hb_options {
    hb_game_options game;
    hb_policy_options search;
};

/* With every default. It is a result, and keeps copies of what it is given. NULL if out of memory.
 */
hb_options *options_create(void);

/* An HB_CODES gains one more each time. Any other option is replaced. */
hb_status options_set(hb_options *options, const OptionForm *option, const char *text,
                      hb_error *error);

/* For HB_CODES, HB_LIST and HB_WEIGHTS. `codes` ends with NULL. Only weights have `numbers`. */
hb_status options_set_list(hb_options *options, const OptionForm *option, const char *const *codes,
                           const char *const *numbers, hb_error *error);

/* The game that the options name, apart from its alphabet and its lists. It points into them. */
GameSpec options_game_spec(const hb_game_options *options);
