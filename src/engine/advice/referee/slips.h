/* Replies that cannot be meant as they were given, and the one reply that is always believed. */
#pragma once

#include "engine/game/game.h"

/* Whether any code at all gives the guess this reply, even one with symbols that the game lacks. */
bool step_is_possible(Step step, Rules rules);

/* Whether a person who means one reply readily gives the other. */
bool is_small_slip(Reply meant, Reply given, Rules rules);

enum { MOST_SLIPS = 2 };

typedef struct {
    Reply meant[MOST_SLIPS]; /* the likeliest first */
    int count;
} Slips;

/* HB_NO, with the reason and with what may have been meant, if the step that would follow `steps`
 * is not possible. */
hb_status step_check(const Game *game, const Step *steps, int count, Step step, Slips *slips,
                     hb_error *error);

/* The first guess that got the winning reply, or NO_CODE. It is the secret, even if the game does
 * not list it or another reply disagrees. But in a game of dates it must be a date. */
Code winning_guess(const Game *game, const Step *steps, int count);
