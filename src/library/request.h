/* The one door to the engine. The commands, C and Python all take these steps:
 *
 *     request_read(FOR_RANK, game, before, &options, &request, error);
 *     request_answer(&request, analyser, &rows, error);
 *     rows_write(&rows, FIRST_GUESSES, &output, error);
 *
 * The caller brings the analyser, so requests about one game can share its cache. */
#pragma once

#include "engine/proof/certificate.h"
#include "library/options.h"
#include "library/rows.h"

/* The secrets that fit some queries. */
typedef struct {
    int count;
    Code lowest;
    bool over; /* the game's goal has been reached */
} SecretsLeft;

/* Options that have been checked against a game, with their codes read. */
typedef struct {
    Purpose purpose;
    const Game *game;
    Steps after; /* the request is about the game from there on */
    SecretsLeft left;
    Forced forced;
    PolicyRequest policy;     /* FOR_POLICY */
    OpeningsRequest openings; /* FOR_RANK and FOR_ANALYZE */
    int top;                  /* of a ranking or a review; INT_MAX for all rows */
    bool heuristics;
    bool certifies;

    /* The caller fills these in. */
    const Policy *reviewed;       /* FOR_REVIEW */
    Certificate certificate;      /* if it `certifies` */
    const Output *all_follow_ups; /* if not NULL, an analysis writes them there as it goes */
} Request;

/* `before` are queries that precede those of `options->after`. Options that the purpose does not
 * take are ignored. HB_NO if no secret fits the queries. Clear the request whatever the status. */
hb_status request_read(Purpose purpose, const Game *game, Steps before,
                       const hb_policy_options *options, Request *request, hb_error *error);
void request_clear(Request *request);

/* The analyser is of the request's game. With HB_TIMEOUT, a policy or a ranking may still be
 * `ready`. Clear the rows whatever the status, and before the request. */
hb_status request_answer(const Request *request, Analyser *analyser, Rows *rows, hb_error *error);
