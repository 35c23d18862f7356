/* Where the codes of a list are: under which heading, and below which titles. */
#pragma once

#include "base/warnings.h"
#include "format/read/csv_reader.h"
#include "format/read/list_options.h"

enum { ONLY_COLUMN = -1, NO_COLUMN = -2 };

typedef struct {
    int column;      /* or ONLY_COLUMN: each row has one cell */
    int day_column;  /* NO_COLUMN, unless `column` holds only the month */
    int width;       /* of the header, if there are several columns */
    long last_title; /* the line of the last row before the codes, or 0 */
    bool headed;     /* that row is a header of the columns */
    bool dates;      /* written as such, not as codes */
} ListLayout;

/* Leaves the reader anywhere. */
hb_status list_layout_find(CsvReader *reader, const ListOptions *options, ListLayout *layout,
                           Warnings *warnings);

/* The cell of the row in hand that holds its code. */
hb_status list_layout_cell(const CsvReader *reader, const ListLayout *layout, const char **cell);

/* The first column from `from` on that is headed as one of weights, or NO_COLUMN. The reader is on
 * the header. */
int next_weight_heading(const CsvReader *reader, int from);
