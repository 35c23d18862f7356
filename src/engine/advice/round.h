/* A round of practice: the program holds the secret, and the player guesses. */
#pragma once

#include "engine/advice/brief.h"
#include "engine/game/forced.h"

typedef struct {
    int queries;         /* the guesses that count */
    int secrets;         /* that fit their replies */
    bool naming_is_free; /* under the goal `identify`, one secret is left and is yet to be named */
    bool found;
    bool over; /* it is found, or the cap allows no more */
} Round;

/* Answers the guesses, and writes the queries to `steps`, which must have room for them all. */
Round round_after(const Brief *brief, Code secret, Codes guesses, Step *steps);

/* Whether the guess is just the secret's name, which the game need not allow as a guess. */
static inline bool round_is_named(const Round *round, Code secret, Code guess) {
    return round->naming_is_free && guess == secret;
}
