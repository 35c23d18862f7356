/* The dialogue with a person, shared by `hitblow assist` and the companion solver. It needs only
 * libc and scoring: the guesses come from a guide, which is a thinker or a table. */
#pragma once

#include "dialogue/screen.h"
#include "engine/advice/proposal.h"

typedef struct {
    const Step *steps;
    int step_count;
    const Code *secrets; /* those that fit the steps: two or more */
    int secret_count;
} Situation;

/* The guess, with its marks, and the end of the line. */
void say_proposal(const Screen *screen, const Proposal *proposal, bool is_probe);

typedef struct Guide {
    const Game *game;
    void *self;
    /* Asked again, it gives the same guess, or if asked `afresh` the best that it now knows. */
    hb_status (*advise)(void *self, const Situation *situation, bool afresh, Proposal *proposal,
                        hb_error *error);

    /* The rest are NULL for a table. `think` is called before the wait for a line, and `pause`
     * after it. In between the guide may search on, and report on `screen` unless that is NULL. */
    hb_status (*think)(void *self, const Situation *situation, const Screen *screen,
                       hb_error *error);
    hb_status (*pause)(void *self, hb_error *error);
    /* A guide for the game whose secrets are the other guesses. It lasts as long as this one. */
    hb_status (*look_outside)(void *self, const struct Guide **outside, hb_error *error);
} Guide;

static inline hb_status guide_pause(const Guide *guide, hb_error *error) {
    return guide->pause ? guide->pause(guide->self, error) : HB_OK;
}

typedef struct {
    const Guide *guide;
    int max_depth;    /* 0 for none */
    bool own_guesses; /* whether the player may type CODE=REPLY */
    Console console;
} Dialogue;

/* Plays one game. HB_OK too where the player quits or the input ends. */
hb_status dialogue_hold(const Dialogue *dialogue, hb_error *error);
