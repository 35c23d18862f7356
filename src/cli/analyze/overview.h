#pragma once

#include <stdio.h>

#include "engine/analyser/findings.h"

/* What `analyze` found, for a newcomer. */
void overview_print(FILE *out, const Findings *findings, const Game *game);
