/* The dialogue with a person, shared by `hitblow assist` and the companion solver. It needs only
 * libc and scoring: the guesses come from an advisor. */
#pragma once

#include "play/dialogue/screen.h"

typedef struct {
    const Step *steps;
    int step_count;
    const Code *secrets; /* those that fit the steps: two or more */
    int secret_count;
} Situation;

/* Where a guess comes from. A given policy may be good or bad. */
typedef enum { PROVEN_BEST, GIVEN_POLICY, HEURISTIC } Source;

typedef struct {
    Code guess;
    int most_queries; /* that any secret still takes, this guess included; 0 if not known */
    Source source;
} Proposal;

/* The guess, with its marks, and the end of the line. */
void say_proposal(const Screen *screen, const Proposal *proposal, bool is_probe);

typedef hb_status Advise(void *advisor, const Situation *situation, Proposal *proposal,
                         hb_error *error);

typedef struct {
    const Game *game; /* its guesses are not looked at */
    Advise *advise;
    void *advisor;
    bool own_guesses; /* whether the player may type CODE=REPLY */
    Console console;
} Dialogue;

/* Plays one game. HB_OK too where the player quits or the input ends. */
hb_status dialogue_hold(const Dialogue *dialogue, hb_error *error);
