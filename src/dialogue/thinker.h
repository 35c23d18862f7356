/* Runs the advisor's errands for the terminal: while the person waits, and on another thread while
 * the person thinks. */
#pragma once

#include "dialogue/dialogue.h"
#include "engine/advice/advisor.h"

typedef struct Thinker Thinker;

/* The brief's game must outlive it. */
hb_status thinker_create(const Brief *brief, Thinker **thinker, hb_error *error);
void thinker_free(Thinker *thinker);

Advisor *thinker_advisor(const Thinker *thinker);
const Guide *thinker_guide(const Thinker *thinker);

/* Grades a guess that was made after these steps, searching for up to so many seconds. */
hb_status thinker_grade(Thinker *thinker, Steps after, Code guess, double seconds, Grade *grade,
                        hb_error *error);
