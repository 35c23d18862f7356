/* The cells of a list that are not empty, from text, CSV or JSON, and what each looks like. */
#pragma once

#include "files/lists/csv_reader.h"
#include "files/lists/written_code.h"
#include "files/text/unicode.h"

/* A FIGURE is a number that is no code, as 0.25. The last three are codes; MIXED is as a1b2. */
typedef enum { BLANK, PROSE, FIGURE, DATE, NUMBER, MIXED, WORD, SORTS } Sort;

typedef struct {
    const char *text;
    int line, column;
    int width; /* of its row, if it is the row's first cell; else 0 */
    Sort sort;
    int length; /* of a code; else 0 */
} Cell;

enum { TOO_LONG = MAX_LENGTH + 1 };

/* What the cells of a column have in common. Starts zeroed. */
typedef struct {
    int filled, codes, sorts[SORTS];
    int lengths[TOO_LONG + 1], number_lengths[TOO_LONG + 1];
    int length;    /* the commonest */
    Sort sort;     /* DATE or a sort of code: cells of other sorts are slips in the column */
    bool zero_led; /* a number has kept its leading zero, so a spreadsheet has dropped none */
    bool turkish;
} Census;

void census_add(Census *census, const Cell *cell);

typedef struct {
    CsvReader csv; /* for its messages */
    Cell *cells;   /* after the last comes one that starts a row and has no text */
    size_t count;
    int width;
    char delimiter; /* 0 if the cells came apart already, as in JSON */
    char *texts, *texts_end;
} Sheet;

/* Reads `path`; or takes `texts`, which end with NULL, and calls them `path` in messages. Whatever
 * the status, the caller closes the sheet. */
hb_status sheet_open(Sheet *sheet, const char *path, const char *const *texts,
                     const Alphabet *alphabet, hb_error *error);
void sheet_close(Sheet *sheet);

/* A row is known by its first cell. Where it has none in a column, it gives a blank one. */
const Cell *row_after(const Cell *row);
const Cell *row_cell(const Cell *row, int column);
