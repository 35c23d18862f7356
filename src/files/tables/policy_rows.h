/* The rows of a policy as CSV, without the header. A batch may write thousands of policies, and
 * cell by cell that would take longer than finding them. */
#pragma once

#include "engine/policy/policy.h"
#include "files/output/output.h"

hb_status write_policy_rows(const Output *output, const Policy *policy, hb_error *error);
