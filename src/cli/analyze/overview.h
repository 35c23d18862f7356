#pragma once

#include "analysis/findings.h"

/* What `analyze` found, for a newcomer, on standard output. */
void overview_print(const Findings *findings, const Game *game);
