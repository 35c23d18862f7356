/* The codes of a list or of a file of weights, row by row, whether written as codes or as dates. */
#pragma once

#include "format/read/list_layout.h"
#include "format/read/written_code.h"

typedef struct {
    CsvReader csv;
    ListOptions options; /* with `written_order` settled */
    ListLayout layout;
} CodeColumn;

/* Leaves `csv` just before the first code. Whatever the status, the caller closes `csv`. */
hb_status code_column_open(CodeColumn *column, const char *path, const ListOptions *options,
                           Warnings *warnings, hb_error *error);

/* Goes back to just before the first code. */
void code_column_restart(CodeColumn *column);

/* The code of the row in hand. HB_NO, described as an error is, for a cell that is no code. */
hb_status code_column_read(const CodeColumn *column, WrittenCode *code);
