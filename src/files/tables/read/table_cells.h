/* The cells of a table's rows, found by the name of their column and read by type. */
#pragma once

#include "files/lists/csv_reader.h"
#include "files/lists/written_code.h"
#include "files/lists/written_number.h"
#include "files/tables/read/table_read.h"

/* The columns that are read. Those from ALPHABET_COLUMN on may be absent, and the last three are
 * numbered series. */
typedef enum {
    GAME_COLUMN,
    GUESSES_COLUMN,
    GOAL_COLUMN,
    STRATEGY_COLUMN,
    SECRET_COLUMN,
    DEPTH_COLUMN,
    LENGTH_COLUMN,
    SYMBOLS_COLUMN,
    SECRETS_COLUMN,
    FIRST_GUESS_COLUMN,
    PROVEN_COLUMN,
    GUESS_COLUMN,
    WORST_COLUMN,
    TOTAL_COLUMN,
    AVERAGE_COLUMN,
    MIN_TOTAL_COLUMN,
    PARTS_COLUMN,
    LARGEST_PART_COLUMN,
    CLASS_COLUMN,
    REPLY_COLUMN,
    FOLLOW_UP_COLUMN,
    ALPHABET_COLUMN,
    WEIGHT_COLUMN,
    LOWER_BOUND_COLUMN,
    FIRST_COLUMN,
    THEN_COLUMN,
    MAX_DEPTH_COLUMN,
    WIDTH_COLUMN,
    WITHIN_COLUMN,
    FOUND_COLUMN,
    MIN_AVERAGE_COLUMN,
    AFTER_COLUMN,
    SEED_COLUMN,
    STATUS_COLUMN,
    CLASS_SIZE_COLUMN,
    DEPTH_SERIES,
    GUESS_SERIES,
    REPLY_SERIES,
    COLUMN_NAMES
} ColumnName;

/* A column: `total` is {TOTAL_COLUMN, 0}, and `guess_2` is {GUESS_SERIES, 2}. */
typedef struct {
    ColumnName name;
    int number;
} Heading;

#define COLUMN(name) ((Heading){name, 0})

/* Starts zeroed. */
typedef struct {
    CsvReader csv;
    const Game *game; /* given for a bare policy, which needs only `secret` and its guesses */
    const Alphabet *alphabet;
    Rules rules;
    bool length_inferred; /* from the longest code */
    Sighting padded;
    /* The header. */
    int width;
    Heading *headings;         /* for each column of the file; COLUMN_NAMES where it is not ours */
    int *places[COLUMN_NAMES]; /* by number: 1 + the column of the file, or 0 */
    int place_counts[COLUMN_NAMES];
} TableCells;

void table_cells_close(TableCells *cells);

bool is_table_header(const CsvReader *csv, const void *unused);
bool is_bare_header(const CsvReader *csv, const void *unused);

/* Takes the row in hand as the header, and tells which table has its columns. */
hb_status table_cells_bind(TableCells *cells, TableKind *kind);

bool has_column(const TableCells *cells, Heading heading);

/* Empty if the row, or the table, has no such cell. */
const char *cell_text(const TableCells *cells, Heading heading);

/* The highest number in `series` whose cell is not empty, or 0. */
int series_end(const TableCells *cells, ColumnName series);

/* The length of the row's longest code. */
int longest_code(const TableCells *cells);

/* Each refuses an empty cell, and names the file, line and column of a bad one. */
hb_status read_number(const TableCells *cells, Heading heading, int least, int most, int *number);
hb_status read_total(const TableCells *cells, Heading heading, Total most, Total *total);
hb_status read_code(TableCells *cells, Heading heading, Code *code);
hb_status read_reply(const TableCells *cells, Heading heading, Reply *reply);
hb_status read_decimal(const TableCells *cells, Heading heading, WrittenNumber *number);
