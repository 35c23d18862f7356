/* A count of hits compares each place by itself. So where that is the reply, and every code may be
 * guessed, each place's symbols can be renamed apart from the others', and the places reordered.
 * That makes far more positions alike than the renamings of symmetry.h do. */
#pragma once

#include "engine/position/position.h"

bool places_rename_apart(const Game *game);

/* As `position_canonical`, under those renamings. */
Fingerprint position_canonical_by_places(const Position *position);
