/* The game that a policy names. A list is named only by its hash, but a policy holds all its own
 * secrets, and the hash can confirm them. */
#pragma once

#include "policy/policy.h"

/* The caller frees `secrets->codes`, which is NULL after a failure. */
hb_status policy_secrets(const Policy *policy, CodeList *secrets, hb_error *error);

/* HB_NO unless `game`, built from those secrets, has the name that the policy gives. */
hb_status policy_check_hash(const Policy *policy, const Game *game, hb_error *error);

/* Puts back leading zeros that every code has lost, if that makes the secrets fit their hash. */
hb_status policy_restore_zeros(Policy *policy, hb_error *error);

/* With no list to hand: listed secrets and guesses are the policy's own. */
hb_status policy_named_game(const Policy *policy, Game **game, hb_error *error);

/* `policy_verify` in that game, and then the hash. On success the caller frees `*game`. */
hb_status policy_verify_as_named(const Policy *policy, Game **game, hb_error *error);
