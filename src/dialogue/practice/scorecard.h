#pragma once

#include "dialogue/thinker.h"
#include "engine/advice/round.h"

typedef struct {
    Thinker *thinker; /* whose brief is `graded` */
    double seconds;   /* for one guess */
} Grader;

/* Grades each guess, and sets it beside the best one. */
hb_status say_scorecard(const Screen *screen, const Grader *grader, const Step *steps,
                        const Round *round, hb_error *error);
