#pragma once

#include "engine/analyser/review.h"
#include "files/output/output.h"

/* The first `top` rows. A table that is aligned for a person ends with what to change first. */
hb_status write_review(const Output *output, const Game *game, const Review *review, int top,
                       hb_error *error);
