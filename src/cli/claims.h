/* Before any work, a command claims each file that it will read, run or write. A claim fails if
 * something would be written over, under whatever spelling or link. The options and operands of
 * arguments.h make their own claims. */
#pragma once

#include "base/error.h"

typedef hb_status Claimer(const char *role, const char *path, hb_error *error);

/* `role` says in a message where the path came from, as "--secrets" or "the policy". */
hb_status claim_input(const char *role, const char *path, hb_error *error);
hb_status claim_output(const char *role, const char *path, hb_error *error);

/* Either of those for files in a folder. `names` ends with NULL. */
hb_status claim_in(const char *folder, const char *const *names, Claimer *claimer, const char *role,
                   hb_error *error);

/* A program that will be run, and every file that its arguments seem to name. NULL stands for a
 * program that speaks through standard input. */
hb_status claim_command(char *const *command, hb_error *error);

/* For after reading several tables: fails if any was replaced meanwhile. */
hb_status confirm_inputs(hb_error *error);
