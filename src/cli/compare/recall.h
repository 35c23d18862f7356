/* A table of strategies has only figures, but most of its policies can be had again. */
#pragma once

#include "cli/compare/entries.h"

/* Gives the row its policy, if that lies beside its table or a heuristic can play it again, and
 * has the row's figures. Otherwise leaves the row alone, which is no error. */
hb_status recall_policy(const GameOptions *options, Entry *entry, hb_error *error);
