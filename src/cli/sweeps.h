/* A sweep is the table of a batch, or any table of strategies for several games. */
#pragma once

#include "cli/cli.h"

/* The table in a batch's folder. From malloc; NULL if the path is no such folder. */
char *batch_table_in(const char *folder);

/* Says how many jobs of a batch were left out of a table that has been read, if any were. */
void note_jobs_left_out(const char *path, int count);

/* Whether it is a sweep, or a batch's folder. */
bool holds_sweep(const char *path);

/* `hitblow report` for one that does. `out` is reserved. */
hb_status report_sweep(const char *path, const GameOptions *options, const char *out,
                       hb_error *error);
