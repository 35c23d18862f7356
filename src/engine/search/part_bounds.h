/* The stages of a tally that need no search. Most guesses get no further. */
#pragma once

#include "engine/search/tally.h"

/* Splits the position, and raises the parts' bounds until the tally is settled or only a search can
 * add to them. */
void bound_parts(Tally *tally);

void recall_part(Tally *tally, Part *part);
