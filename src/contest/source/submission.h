/* One source file, for an online judge, that plays a policy. */
#pragma once

#include "contest/source/source.h"
#include "engine/policy/policy.h"

typedef struct {
    const Game *game;
    const Policy *policy; /* verified in that game */
    Problem problem;
} Submission;

/* HB_ERROR, with the reason, unless the problem's protocol can play the policy within its limit. */
hb_status submission_check(const Submission *submission, hb_error *error);

/* If the policy is for the secrets of a contest's own problem, HB_ERROR unless it keeps the rules
 * of that problem too. */
hb_status submission_check_own_rules(const Submission *submission, hb_error *error);

/* It must have passed `submission_check`. */
hb_status submission_write(Source *source, const Submission *submission, hb_error *error);
