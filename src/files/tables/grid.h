/* Writes any table, as CSV, as JSON, or aligned for a person. */
#pragma once

#include "engine/game/game.h"
#include "files/output/output.h"

/* Text is quoted in CSV and aligned left; numbers are bare and aligned right. */
typedef struct {
    const char *label; /* text that lives elsewhere; if NULL, the cell is `value` */
    char value[24];
    /* Unless this is NULL, the cell is a code. */
    const Alphabet *alphabet;
    Code code;
    int length;
    bool number;
    /* JSON keeps what the text would lose. */
    enum { AS_WRITTEN, TRUTH, QUOTIENT } meaning;
    double exact;
} Cell;

Cell text_cell(const char *text); /* empty for NULL */
Cell code_cell(const Alphabet *alphabet, Code code, int length);
Cell number_cell(long long number);
Cell given_number_cell(int number); /* empty for 0, which stands for an option not given */
Cell yes_or_no(bool yes);
Cell average_cell(Total total, Total weight);

enum { HEADER_ROW = -1 };

/* A table is a function from row and column to cell, so that writing it needs no copy. The
 * output's threads may call it at once. */
typedef struct {
    Cell (*cell)(const void *source, int row, int column);
    const void *source;
    int rows;
    int columns;
    /* This many columns at the start are alike in every row. A person gets them once. */
    int constant_columns;
} Grid;

/* Flushes, and reports a failed write. */
hb_status grid_write(const Output *output, const Grid *grid, hb_error *error);
