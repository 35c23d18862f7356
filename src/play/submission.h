/* One source file, for an online judge, that plays a policy. */
#pragma once

#include "base/output.h"
#include "play/protocol.h"
#include "policy/policy.h"

/* HB_ERROR, with the reason, unless the protocol can play this verified policy. */
hb_status submission_check(const Protocol *protocol, const Policy *policy, hb_error *error);

/* The policy must have passed `submission_check`. */
hb_status submission_write(const Output *output, const Protocol *protocol, const Policy *policy,
                           hb_error *error);
