/* The computer holds the secret, and a person guesses. */
#pragma once

#include "dialogue/practice/scorecard.h"

/* Plays one game, with hints and grades from the grader. HB_OK too where the player quits or the
 * input ends. */
hb_status practice_hold(Console console, const Grader *grader, Code secret, hb_error *error);
