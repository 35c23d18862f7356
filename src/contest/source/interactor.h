/* One source file, for an online judge, that holds the secrets and judges a program. It repeats the
 * rules of contest/judge/, and the tests hold the two to the same verdicts. */
#pragma once

#include "contest/source/source.h"
#include "files/tables/file_kinds.h"

extern const FileKind C_INTERACTOR_KIND, PYTHON_INTERACTOR_KIND;

/* The game must have the protocol's goal, and have passed `protocol_check_game`. A `time_limit` of
 * 0 leaves the clock to the online judge. */
void interactor_write(Source *source, const Game *game, const Problem *problem, int time_limit);
