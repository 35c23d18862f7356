/* The guesses that a position still allows. */
#pragma once

#include "engine/game/restriction.h"
#include "engine/position/symmetry.h"

/* Whether they are known to be all the columns of its table. */
bool position_allows_all(const Position *position);

/* Write their columns, or only those of its own secrets, ascending. Return the number. */
int position_allowed(const Position *position, Column *columns);
int position_members(const Position *position, Column *columns);

/* Moves the position to a new table, of just its secrets and these columns, or for NULL the allowed
 * ones. The caller frees that table. NULL, with the position as it was, if out of memory. */
ReplyTable *position_cut_table(Position *position, const Column *columns, int count);

/* What hard mode asks a guess to share with this secret of the position; 0 in any other game. */
Features position_clues(const Position *position, Code secret);

/* Clears the bit of each guess that does not share all these features with the secret. */
void keep_those_sharing(const ReplyTable *table, Code secret, Features features, uint64_t *alive);

/* Whether a position's secrets leave open which guesses it allows. */
static inline bool history_matters(const Game *game) {
    return game->restriction == HARD || game->restriction == CONSISTENT;
}

/* What such a history adds to the key of the position or, unless `way` is NULL, of its image. Two
 * positions with the same secrets and the same sum allow the same guesses. */
Fingerprint history_key(const Position *position, const Symmetry *way);
