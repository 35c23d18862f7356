/* Rank 0 alone reads the command line and the files. It sends each question to the other ranks, and
 * all work on it together. */
#pragma once

#include "engine/analyser/host.h"
#include "files/run/ranks/ranks.h"

#define KERNEL_VARIABLE "HITBLOW_KERNEL"

/* For rank 0. Unless `game` is NULL, the others start afresh with that game, these options and
 * these facts. */
void order_question(const Question *question, const Game *game, const AnalyserOptions *options,
                    Facts facts);

/* For rank 0, before `ranks_end`. */
void ranks_dismiss(void);

/* For rank 0: has the others call the function that they gave to `ranks_serve`. */
void ranks_divert(void);

/* For every other rank: works on questions until dismissed. After a failure the only way out is
 * `ranks_abort`. */
hb_status ranks_serve(void (*diversion)(void), hb_error *error);
