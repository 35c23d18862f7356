#pragma once

#include "engine/game/code.h"

/* A guess, and what can be said of it. */
typedef struct {
    Code guess;
    int most_queries; /* the promise: no secret takes more, this guess included; 0 for none */
    bool proven;      /* it belongs to a strategy that is proven best */
    bool given;       /* it comes from the player's own policy */
    bool may_overrun; /* queries remain under a cap, and no known plan finishes within them */
    bool sampled;     /* it was chosen by looking at only some of the secrets or guesses */
} Proposal;
