/* Keeps a command from writing over what the user needs. Before any work, it reserves each file
 * that it will read or write; the options and operands of arguments.h reserve their own. Then:
 *
 *   - an input is never replaced, and no two outputs are one file, under any spelling or link;
 *   - any other file is replaced only if it is empty or of the output's kind, or with --force. */
#pragma once

#include "files/output/output.h"
#include "files/tables/file_kinds.h"

/* `role` says in a message where the path came from, as "--secrets" or "the policy". */
hb_status reserve_input(const char *role, const char *path, hb_error *error);

/* `kind` is NULL for a file whose content is left alone, such as a lock. */
hb_status reserve_output(const char *role, const char *path, const FileKind *kind, hb_error *error);

/* The same two, for a file in a folder. */
hb_status reserve_input_in(const char *role, const char *folder, const char *name, hb_error *error);
hb_status reserve_output_in(const char *role, const char *folder, const char *name,
                            const FileKind *kind, hb_error *error);

/* For --force. */
void force_outputs(void);
bool outputs_are_forced(void);

/* Fails if any output would replace a file of another kind. It comes after the inputs are reserved,
 * so that --force is not offered for a file that even --force would not replace. */
hb_status confirm_outputs(hb_error *error);

/* `confirm_outputs`, and then `output_open`. */
hb_status open_reserved(OutputGroup *group, const char *path, Output *output, hb_error *error);

/* For after reading several tables: fails if any was replaced meanwhile. */
hb_status confirm_inputs(hb_error *error);
