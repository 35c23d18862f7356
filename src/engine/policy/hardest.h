/* The secrets that catch policies out, for a problem's tests. */
#pragma once

#include "engine/policy/policy.h"

/* Chooses a few secrets such that each policy that ever takes more than `limit` queries does so on
 * one of them. None of them is spare, though a smaller set may exist. The policies are of one game,
 * with their plays in the order of the secrets. `chosen` has room for one index of a secret for
 * each policy. Returns how many it wrote, or -1 if out of memory. */
int hardest_secrets(const Policy *const *policies, int count, int limit, int *chosen);
