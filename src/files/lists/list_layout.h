/* Where a list or a file of weights has its codes, and their weights. */
#pragma once

#include "files/lists/list_options.h"
#include "files/lists/sheet.h"

enum { NO_COLUMN = -1 };

typedef struct {
    Sheet sheet;
    ListOptions options;
    const Cell *header; /* a row without text if there is none */
    const Cell *first;  /* the first row of data */
    int codes, weights;
    int days;     /* NO_COLUMN, unless `codes` holds only the month */
    bool running; /* the codes stood side by side, and now have a row each */
    bool headed_as_dates, headed_as_counts;
    Census census; /* of the codes */
} ListLayout;

/* Given the first two fields, finds the one reading, or names the rivals and what settles it. */
hb_status list_layout_find(ListLayout *list, Warnings *warnings);

/* Its heading in quotes, or else its number. */
NormalText column_name(const ListLayout *list, int column);

/* The row's cell in `column`, with that in `days` as 8/23. Empty if either is missing. */
NormalText row_text(const Cell *row, int column, int days);

#define FAIL_IN(list, cell, ...) FAIL_AT(&(list)->sheet.csv, (cell)->line, __VA_ARGS__)
