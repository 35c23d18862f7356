/* Rows from a file that a user brings. Every reader goes through this one, and so through libcsv.
 */
#pragma once

#include <csv.h>
#include <stdbool.h>

#include "engine/system/error.h"

enum { MAX_FILE_SIZE = 64 << 20, MAX_COLUMNS = 1 << 16 };

/* A header is looked for in this many rows, not counting empty ones, and this many bytes. */
enum { HEAD_ROWS = 32, HEAD_SIZE = 1 << 20 };

typedef struct {
    const char *path;
    const char *row_name; /* in messages: "line" */
    hb_error *error;
    hb_status status; /* of the last `csv_reader_next` */

    /* The row in hand. */
    long line;   /* where it starts */
    int columns; /* up to its last cell that is not empty */
    int filled;  /* cells that are not empty */
    int width;   /* all cells */

    /* The whole file, and how far it has been read. */
    char *text;
    size_t size;
    size_t position;

    size_t longest_field; /* may be raised, to less than 4 KiB */

    /* The rest is private. */
    size_t most_bytes;
    long next_line;
    struct csv_parser parser;
    bool row_complete;
    char *cells; /* one after another, each with its terminator */
    size_t cells_size;
    size_t cells_capacity;
    size_t *cell_starts;
} CsvReader;

/* Loads the file, or stream, up to just past the limit. This and every later failure is described
 * in `error`. Whatever the status, the caller closes the reader. */
hb_status csv_reader_open(CsvReader *reader, const char *path, hb_error *error);
void csv_reader_close(CsvReader *reader);

/* Lifts the limit for a file of text, which unlike a stream is sure to end. */
hb_status csv_reader_load_all(CsvReader *reader);

/* Refuses a file that is past the limit, or is not text. This is separate from opening, so that a
 * caller can first read the header of a huge table. */
hb_status csv_reader_check(const CsvReader *reader);

/* Moves to the next row that is not empty. False at the end, or after a failure: see `status`. */
bool csv_reader_next(CsvReader *reader);

typedef bool RowTest(const CsvReader *reader, const void *context);

/* Tries comma, semicolon and tab in turn, until one of the first rows is `wanted`, and stops on
 * that row. If none is, rewinds with the comma and returns false. */
bool csv_reader_seek(CsvReader *reader, RowTest *wanted, const void *context);

/* Goes back to the start, past any byte-order mark, to read with this delimiter. */
void csv_reader_cut_at(CsvReader *reader, char delimiter);

/* Without the space around it. Empty for a column that the row does not have, -1 included. */
const char *csv_reader_cell(const CsvReader *reader, int column);

/* Refuses a row with cells beyond the header's `width`: a delimiter in a name has shifted it. */
hb_status csv_reader_check_width(const CsvReader *reader, int width);

/* Writes "FILE: line N: " and the sentence, whose arguments may point into the reader's error. */
__attribute__((format(printf, 3, 4))) void csv_reader_describe(const CsvReader *reader, long line,
                                                               const char *format, ...);

#define FAIL_AT(reader, line, ...) (csv_reader_describe(reader, line, __VA_ARGS__), HB_ERROR)
#define FAIL_ROW(reader, ...) FAIL_AT(reader, (reader)->line, __VA_ARGS__)
