/* Reads a list of secrets or guesses: one code a line, or a column of a CSV file. */
#pragma once

#include "base/warnings.h"
#include "format/read/list_options.h"

typedef struct {
    CodeList codes;
    bool dates;   /* the file had them as dates */
    bool weights; /* it also has a column headed as one of weights */
} ListFile;

/* `warnings` may be NULL. The caller frees `list->codes.codes`, which is NULL after a failure. */
hb_status list_read(const char *path, const ListOptions *options, ListFile *list,
                    Warnings *warnings, hb_error *error);
