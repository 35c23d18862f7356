/* The codes of a list or of a file of weights: their length, and the order of any dates. */
#pragma once

#include "files/lists/list_layout.h"

typedef struct {
    ListLayout layout;
    int length;
    bool pads; /* shorter numbers have lost their leading zeros */
    WrittenOrder order;
    const char *order_name; /* as the first date has it, or NULL */
    Sighting padded;
} CodeColumn;

/* Given `layout.options`, reads `path` or `texts` into its sheet, which the caller closes. */
hb_status code_column_open(CodeColumn *column, const char *path, const char *const *texts,
                           Warnings *warnings, hb_error *error);

/* Refuses a cell that has not the shape of the codes. It needs no alphabet. */
hb_status code_column_check(const CodeColumn *column, const Cell *cell);

/* Reads the row's code in the alphabet `names`, or refuses the row. */
hb_status code_column_read(CodeColumn *column, const Cell *row, const Alphabet *names, Code *code);
