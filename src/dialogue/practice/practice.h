/* The computer holds the secret, and a person guesses. */
#pragma once

#include "dialogue/practice/grade.h"
#include "dialogue/screen.h"

/* Plays one game of the grader's, and grades it. HB_OK too where the player quits or the input
 * ends. */
hb_status practice_hold(Console console, const Grader *grader, Code secret, hb_error *error);
