/* One source file, for an online judge, that plays a policy. */
#pragma once

#include "contest/protocol.h"
#include "contest/submission/language.h"
#include "engine/policy/policy.h"
#include "files/output/output.h"

typedef struct {
    const Game *game;
    const Policy *policy; /* verified in that game */
    const Protocol *protocol;
    const Language *language;
} Submission;

/* HB_ERROR, with the reason, unless the protocol can play the policy. */
hb_status submission_check(const Submission *submission, hb_error *error);

/* It must have passed `submission_check`. */
hb_status submission_write(const Output *output, const Submission *submission, hb_error *error);
