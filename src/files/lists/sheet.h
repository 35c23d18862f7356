/* The cells of a list that are not empty, from text, CSV or JSON, and what each looks like. */
#pragma once

#include "files/lists/csv_reader.h"
#include "files/lists/list_options.h"
#include "files/lists/written_code.h"
#include "files/text/unicode.h"

typedef struct {
    const char *text;
    int line, column;
    int width; /* of its row, if it is the row's first cell; else 0 */
    Sort sort;
    int length; /* of a code; else 0 */
} Cell;

/* The cell that `text` would be. `alphabet` may be NULL. */
Cell cell_of(const char *text, const Alphabet *alphabet);

/* Whether it is a number or a date. */
static inline bool cell_is_figure(const Cell *cell) {
    return cell->sort >= FIGURE && cell->sort <= NUMBER;
}

/* Whether both are dates, or both are codes of one length. */
static inline bool cells_are_alike(const Cell *one, const Cell *other) {
    return one->length ? one->length == other->length : one->sort == DATE && other->sort == DATE;
}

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
                     const ListOptions *options, hb_error *error);
void sheet_close(Sheet *sheet);

/* A row is known by its first cell. Where it has none in a column, it gives a blank one. */
const Cell *row_after(const Cell *row);
const Cell *row_cell(const Cell *row, int column);

/* Whether none of its cells is a date or starts with a digit, so that it could be a header. */
bool row_is_text(const Cell *row);

/* Whether the row has only one cell that is not empty. */
static inline bool row_is_lone(const Cell *row) {
    return row[1].width;
}
