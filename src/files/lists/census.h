/* What the cells of a column look like, taken together. */
#pragma once

#include "files/lists/sheet.h"

enum { TOO_LONG = MAX_LENGTH + 1 };

/* Starts zeroed. */
typedef struct {
    int filled, sorts[SORTS];
    int lengths[TOO_LONG + 1], number_lengths[TOO_LONG + 1];
    /* The commonest. Every cell must have both, so they only tell which cell to blame. */
    int length;
    Sort sort;     /* DATE or a sort of code, unless the column has neither */
    int capitals;  /* codes that start with one of A-Z */
    bool zero_led; /* a number has kept its leading zero, so a spreadsheet has dropped none */
    bool turkish;
} Census;

void census_add(Census *census, const Cell *cell);

/* Whether the cells are codes of one length, `least` or more, but for at most one slip. */
bool census_has_one_length(const Census *census, int least);

/* Whether there is a number of `least` digits or more. */
bool census_has_digits(const Census *census, int least);
