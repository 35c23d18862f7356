/* The game that a policy names. Lists and weights are named only by their hash, but a policy holds
 * all its own secrets and their weights, and the hash can confirm them. */
#pragma once

#include "engine/policy/policy.h"

/* The caller frees the codes, which are NULL after a failure. The guesses are those it plays. */
hb_status policy_secrets(const Policy *policy, CodeList *secrets, hb_error *error);
hb_status policy_guesses(const Policy *policy, CodeList *guesses, hb_error *error);

/* Whether a secret has a symbol past the ten digits. */
bool policy_has_letters(const Policy *policy);

/* Gives `game` the weights that the policy has for its secrets, if it has any. */
hb_status policy_lend_weights(const Policy *policy, Game *game, hb_error *error);

/* HB_NO unless `game`, built from those secrets or weights, has the hash that the policy gives. */
hb_status policy_check_list(const Policy *policy, const Game *game, hb_error *error);
hb_status policy_check_weights(const Policy *policy, const Game *game, hb_error *error);

/* Both. */
hb_status policy_check_hash(const Policy *policy, const Game *game, hb_error *error);

/* Puts back leading zeros that every code has lost, if that makes the secrets fit their hash. */
hb_status policy_restore_zeros(Policy *policy, hb_error *error);

/* The game that the policy names, without the files of its lists. Listed secrets are taken from
 * the policy, and listed guesses are those that it plays. */
hb_status policy_named_game(const Policy *policy, Game **game, hb_error *error);

/* `policy_verify` in that game, and then the hash. On success the caller frees `*game`. */
hb_status policy_verify_as_named(const Policy *policy, Game **game, hb_error *error);
