#pragma once

#include "dialogue/practice/grade.h"
#include "dialogue/screen.h"

/* Grades each guess, and sets it beside the best one. */
hb_status say_scorecard(const Screen *screen, const Grader *grader, const Step *steps, int count,
                        hb_error *error);
