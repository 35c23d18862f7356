/* The steps that analyze, policy, rank and review share, from their arguments to their rows. */
#pragma once

#include "cli/searching.h"
#include "cli/tables.h"
#include "library/request.h"

/* Starts zeroed, but for its purpose. */
typedef struct {
    Purpose purpose;
    GameOptions game_options;
    Searching searching;
    Game *game;
    Policy *reviewed;
    Request request;
    Rows rows;
} Asking;

/* `options` are the command's own, about how its rows are shown. The others are the library's. */
hb_status asking_parse(Asking *asking, const char *doc, const Option *options, Operands operands,
                       int argc, char **argv, hb_error *error);

/* Makes the game and reads the request. `reviewed` is the file of the policy to review, or NULL.
 * From here on, SIGINT and SIGTERM stop the search and not the process. */
hb_status asking_read(Asking *asking, const char *reviewed, hb_error *error);

/* Does nothing unless --certificate was given. */
hb_status asking_open_certificate(Asking *asking, OutputGroup *group, hb_error *error);

/* Opens the run, answers the request, and closes the run. */
hb_status asking_answer(Asking *asking, hb_error *error);

/* Whether there are rows to show, after a search that ended with this status. */
static inline bool asking_has_rows(const Asking *asking, hb_status status) {
    return status != HB_ERROR && asking->rows.ready;
}

void asking_clear(Asking *asking);
