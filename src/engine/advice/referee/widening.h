/* Where else the secret may be, when none of the game's own fits the replies. */
#pragma once

#include "engine/game/forced.h"

typedef enum {
    OTHER_GUESSES, /* those that are not secrets */
    ALL_DATES,
    ALL_DATES_REVERSED, /* with the day and the month the other way round */
    WIDENINGS
} Widening;

/* Whether the secrets are those of `birthday` or `dates`, and not a list of the player's. */
bool is_preset_of_dates(const Game *game);

/* A list of dates has none: its other guesses are not dates, and it is meant to be all there are.
 */
bool game_has_widening(const Game *game, Widening widening);

DateOrder widened_order(const Game *game, Widening widening);

/* Counts the wider game's secrets that fit the steps, and writes them to `codes` unless that is
 * NULL. It leaves out the `denied` ones, which are written as in `game`. */
int widened_secrets(const Game *game, Widening widening, Codes denied, const Step *steps, int count,
                    Code *codes);
