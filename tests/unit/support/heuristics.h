#pragma once

#include "engine/analyser/analyser.h"

/* A heuristic's policy, from an analyser of its own. */
hb_status play_heuristic(const Game *game, Strategy strategy, Code first, int threads,
                         const Stop *stop, Policy **policy, hb_error *error);
