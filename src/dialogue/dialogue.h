/* The dialogue with a person, shared by `hitblow assist` and the companion solver. It needs only
 * libc and scoring: the guesses come from an advisor. */
#pragma once

#include "dialogue/screen.h"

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
    bool may_overrun; /* there is a cap on depth, and no known way to keep to it */
    bool sampled;     /* the heuristic looked at only some of the secrets or guesses */
} Proposal;

/* The guess, with its marks, and the end of the line. */
void say_proposal(const Screen *screen, const Proposal *proposal, bool is_probe);

typedef struct Advisor {
    const Game *game;
    void *self;
    /* Asked again, it gives the same guess, unless it has been told to reconsider. */
    hb_status (*advise)(void *self, const Situation *situation, Proposal *proposal,
                        hb_error *error);

    /* A table has none of the rest. These two go around the wait for a line. Between them it may
     * search on, and report on a line of `screen`, unless that is NULL. */
    hb_status (*think)(void *self, const Situation *situation, const Screen *screen,
                       hb_error *error);
    hb_status (*pause)(void *self, hb_error *error);
    /* Takes up what it has found for the situation last given. */
    void (*reconsider)(void *self);
    /* An advisor for the game whose secrets are the other guesses. It lasts as long as this one. */
    hb_status (*look_outside)(void *self, const struct Advisor **outside, hb_error *error);
} Advisor;

static inline hb_status advisor_pause(const Advisor *advisor, hb_error *error) {
    return advisor->pause ? advisor->pause(advisor->self, error) : HB_OK;
}

typedef struct {
    const Advisor *advisor;
    int max_depth;    /* 0 for none */
    bool own_guesses; /* whether the player may type CODE=REPLY */
    Console console;
} Dialogue;

/* Plays one game. HB_OK too where the player quits or the input ends. */
hb_status dialogue_hold(const Dialogue *dialogue, hb_error *error);
