/* Advice in a game too large to set up in the time that a person will wait. A sample of the
 * position in hand stands in for it, with an analyser of its own. */
#pragma once

#include "engine/analyser/analyser.h"

typedef struct StandIn StandIn;

/* Whether any position of the game may need one. */
bool may_need_stand_in(const Game *game, const AnalyserOptions *options);

/* Gives the position's stand-in, or NULL where the game itself will do. The analyser keeps it until
 * it is asked about another. `first` is a guess that it must have, or NO_CODE. */
hb_status analyser_stand_in(Analyser *analyser, Steps after, Code first, StandIn **stand_in,
                            hb_error *error);
void stand_in_free(StandIn *stand_in);

/* Its game starts at that position. */
Analyser *stand_in_analyser(const StandIn *stand_in);

/* As `analyser_policy`. There is no policy unless the sample has all the position's secrets. */
hb_status stand_in_policy(StandIn *stand_in, const PolicyRequest *request, PolicyResult *result,
                          hb_error *error);
