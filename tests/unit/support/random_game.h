#pragma once

#include "engine/game/game.h"
#include "engine/search/tuning.h"

/* Divides the number of games that a test plays, for builds that a sanitizer slows. */
#ifndef THINNING
#define THINNING 1
#endif

/* A game small enough for the brute force, of any length, goal and kind of guesses. Many have
 * symmetries. Some have guesses that tell nothing, secrets that cannot be guessed, or no guess that
 * leaves any secret alone. */
Game *random_game(unsigned seed);

/* The same under any reply rule, and half of the time with weights. */
Game *random_game_of_any_kind(unsigned seed);

/* The same, with families of secrets that differ in one place. */
Game *random_game_of_look_alikes(unsigned seed);

/* Short codes under `counts`, of which many pairs have no symbol in common. */
Game *random_game_of_many_symbols(unsigned seed);

/* Every threshold drawn from its range, so that a small game takes the paths of a large one. */
Tuning random_tuning(unsigned seed);
