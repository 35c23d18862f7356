/* One source file, for an online judge, that holds the secrets and judges a program. It repeats the
 * rules of contest/judge/, and the tests hold the two to the same verdicts. */
#pragma once

#include "contest/source/source.h"
#include "files/tables/file_kinds.h"

extern const FileKind C_INTERACTOR_KIND, PYTHON_INTERACTOR_KIND;

/* A `timeout` of 0 leaves the clock to the online judge. */
hb_status interactor_write(Source *source, const Game *game, const Problem *problem, double timeout,
                           hb_error *error);
