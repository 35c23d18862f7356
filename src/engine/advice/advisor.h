/* The advisor of a live game, for the terminal and the page alike. It remembers every plan that it
 * is told of, and from them gives the proposals, the promises, the hints and the grades.
 *
 * It never searches, waits or reads a clock. Each answer comes at once, with the errand that would
 * improve it most. The caller runs that errand when and where it likes, passes each finding to
 * `advisor_learn` and the time taken to `advisor_spend`, and asks again. */
#pragma once

#include "engine/advice/book.h"
#include "engine/advice/errand.h"
#include "engine/advice/grade.h"
#include "engine/advice/proposal.h"

typedef struct Advisor Advisor;

/* The game must outlive it. */
hb_status advisor_create(const Brief *brief, Advisor **advisor, hb_error *error);
void advisor_free(Advisor *advisor);

const Brief *advisor_brief(const Advisor *advisor);

/* A new advisor may get its first plan in one of two ways: from the book, if that has the game, or
 * from a policy that it then follows for as long as the player does. */
hb_status advisor_consult(Advisor *advisor, const BookPage *book, hb_error *error);
hb_status advisor_follow(Advisor *advisor, Codes moves, bool proven, hb_error *error);

typedef struct {
    Proposal best; /* so far; it is `held` unless another guess is known to be better */
    Proposal held; /* what can be said of the guess that the player holds, if there is one */
    /* Whether `best` may be put before the player, who will take it as final. It may not while a
     * short wait could improve it, nor while the search could still find a way to keep the cap. */
    bool ready;
    double wait; /* the seconds that remain of that short wait */
    Errand errand;
} Advice;

/* The steps must leave two secrets or more, and outlive the advice. `held` is the guess that the
 * player was shown or chose, or NO_CODE. `running` is the time that has gone on an errand here and
 * is not yet spent. */
Advice advisor_advise(const Advisor *advisor, Steps after, Code held, double running);

/* Grades a guess that was made after these steps, from what is known. `errand` gets the search that
 * would make the grade more certain, within `seconds` for the whole grade. */
hb_status advisor_grade(const Advisor *advisor, Steps after, Code guess, double seconds,
                        Grade *grade, Errand *errand, hb_error *error);

hb_status advisor_learn(Advisor *advisor, const Errand *errand, Finding finding, hb_error *error);

/* Call it when an errand ends. One that gave up early by itself would do so again, so unless it was
 * `interrupted` it is charged all the time that it was allowed. */
hb_status advisor_spend(Advisor *advisor, const Errand *errand, double seconds, bool interrupted,
                        hb_error *error);
