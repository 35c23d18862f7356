/* Where a list or a file of weights has its codes, and their weights. */
#pragma once

#include "files/lists/census.h"
#include "files/lists/headings.h"

enum { NO_COLUMN = -1 };

typedef struct {
    Sheet sheet;
    ListOptions options;
    const Cell *header; /* a row without text if there is none */
    const Cell *first;  /* the first row of data */
    int codes, weights;
    int days;     /* NO_COLUMN, unless `codes` holds only the month */
    bool running; /* the codes stood side by side, and now have a row each */
    bool headed_as_dates, headed_as_pins, headed_as_counts;
    Census census; /* of the codes */
} ListLayout;

/* Given the first two fields, finds the one reading, or names the rivals and what settles it. */
hb_status list_layout_find(ListLayout *list, Warnings *warnings);

/* A step of `list_layout_find`: given the header and the first row, finds the columns. */
hb_status list_columns_find(ListLayout *list);

/* Whether an option has given the text of this cell as a heading. */
bool is_named_heading(const ListLayout *list, const Cell *cell);

/* Its heading in quotes, or else its number. */
NormalText column_name(const ListLayout *list, int column);

/* Whether an option can choose this file's column. Beside a file of secrets, none can for the
 * weights or the excluded codes. */
static inline bool has_column_option(const ListLayout *list) {
    return list->options.of_guesses || !list->options.secondary;
}

/* Advice such as "give --column 2". Without such an option, it advises a heading. */
NormalText column_advice(const ListLayout *list, const char *name);

/* The row's cell in `column`, with that in `days` as 8/23. Empty if either is missing. */
NormalText row_text(const Cell *row, int column, int days);

#define FAIL_IN(list, cell, ...) FAIL_AT(&(list)->sheet.csv, (cell)->line, __VA_ARGS__)
