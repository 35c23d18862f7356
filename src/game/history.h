#pragma once

#include "game/rules.h"

/* Whether `secret` would have given every one of these replies. */
static inline bool history_fits(const Step *steps, int count, Code secret, Rules rules) {
    for (int i = 0; i < count; i++)
        if (score(steps[i].guess, secret, rules) != steps[i].reply)
            return false;
    return true;
}
