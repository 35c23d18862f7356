/* Tables as the commands print and load them. */
#pragma once

#include "cli/cli.h"
#include "engine/system/warnings.h"
#include "files/tables/read/load_policy.h"
#include "files/tables/table_write.h"

typedef enum { FORMAT_AUTOMATIC, FORMAT_TABLE, FORMAT_CSV } TableFormat;

Option format_option(TableFormat *format);

/* For the writers of files/tables/table_write.h. `stream` is stdout or stderr. */
Output table_output(FILE *stream, TableFormat format);

/* Prints a policy's row of strategies.csv. */
hb_status print_policy_row(FILE *stream, TableFormat format, const Game *game, const Policy *policy,
                           bool proven, hb_error *error);

/* Writes a code for a person, in its colours if it may. Returns the columns that it takes. */
int show_code(const Output *output, const Alphabet *alphabet, Code code, int length);

void note_warnings(const Warnings *warnings);

/* For the help of each command that takes one. */
#define POLICY_FORMS_HELP                                                                          \
    "A policy is a policy.csv or its JSON, which name their game. With game options it may also "  \
    "have a game a line (salet,courd,nymph), be an indented tree of marks, or be a CSV of secret " \
    "and guess_1, guess_2..."
