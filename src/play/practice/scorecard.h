#pragma once

#include "play/dialogue/screen.h"
#include "play/practice/grade.h"

/* Grades each guess, and sets it beside the best one. */
hb_status say_scorecard(const Screen *screen, const Grader *grader, const Step *steps, int count,
                        hb_error *error);
