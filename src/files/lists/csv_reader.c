#include "files/lists/csv_reader.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "files/tables/cell.h"

/* libcsv's buffer also holds the space after a field, so it is larger than the limit. */
enum { FIRST_BLOCK = 1 << 16, FIELD_BUFFER_SIZE = 4 * MAX_FIELD_SIZE };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

void csv_reader_describe(const CsvReader *reader, long line, const char *format, ...) {
    hb_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    error_describe(reader->error, "%s: %s %ld: %s", reader->path, reader->row_name, line,
                   cause.message);
}

/* Loading before parsing ends an endless stream at the speed of a copy. False with errno set. */
static bool load(CsvReader *reader, FILE *file) {
    for (size_t room = FIRST_BLOCK; !feof(file) && reader->size <= reader->most_bytes; room *= 2) {
        room = room < reader->most_bytes ? room : reader->most_bytes + 1;
        char *text = realloc(reader->text, room);
        if (!text)
            return false;
        reader->text = text;
        reader->size += fread(text + reader->size, 1, room - reader->size, file);
        if (ferror(file))
            return false;
    }
    return true;
}

static hb_status load_from_start(CsvReader *reader) {
    FILE *file = reader->cell_starts ? fopen(reader->path, "re") : NULL;
    hb_status status = HB_OK;
    reader->size = 0;
    if (!file || !load(reader, file))
        status = FAIL(reader->error, "cannot read %s: %s", reader->path,
                      errno == ENOMEM ? "out of memory" : strerror(errno));
    if (file)
        fclose(file);
    return status;
}

hb_status csv_reader_open(CsvReader *reader, const char *path, hb_error *error) {
    *reader = (CsvReader){.path = path,
                          .row_name = "line",
                          .error = error,
                          .most_bytes = MAX_FILE_SIZE,
                          .longest_field = MAX_FIELD_SIZE};
    reader->cell_starts = malloc(MAX_COLUMNS * sizeof *reader->cell_starts);
    return load_from_start(reader);
}

hb_status csv_reader_load_all(CsvReader *reader) {
    struct stat about;
    if (reader->size <= reader->most_bytes || memchr(reader->text, 0, reader->size) ||
        stat(reader->path, &about) != 0 || !S_ISREG(about.st_mode))
        return HB_OK;
    reader->most_bytes = (size_t)about.st_size;
    return load_from_start(reader);
}

void csv_reader_close(CsvReader *reader) {
    csv_free(&reader->parser);
    free(reader->text);
    free(reader->cells);
    free(reader->cell_starts);
}

/* Where the line that includes `position` ends, after its LF, CRLF or CR. */
static size_t line_end(const CsvReader *reader, size_t position) {
    const char *text = reader->text;
    while (position < reader->size && text[position] != '\n' && text[position] != '\r')
        position++;
    if (position + 1 < reader->size && text[position] == '\r' && text[position + 1] == '\n')
        position++;
    return position + (position < reader->size);
}

hb_status csv_reader_check(const CsvReader *reader) {
    if (reader->size > reader->most_bytes)
        return FAIL(reader->error, "%s is too large: the limit is 64 MiB an input file",
                    reader->path);
    const char *zero = memchr(reader->text, 0, reader->size);
    if (!zero)
        return HB_OK;
    long line = 0;
    for (size_t at = 0; reader->text + at <= zero; at = line_end(reader, at))
        line++;
    return FAIL_AT(
        reader, line,
        "a zero byte, as in UTF-16 or a workbook: save the file as CSV or text in UTF-8");
}

static void *capped_realloc(void *buffer, size_t size) {
    return size > FIELD_BUFFER_SIZE ? NULL : realloc(buffer, size);
}

void csv_reader_cut_at(CsvReader *reader, char delimiter) {
    csv_free(&reader->parser);
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&reader->parser, delimiter);
    csv_set_blk_size(&reader->parser, FIELD_BUFFER_SIZE);
    csv_set_realloc_func(&reader->parser, capped_realloc);
    size_t mark = strlen(BYTE_ORDER_MARK);
    bool marked = reader->size >= mark && memcmp(reader->text, BYTE_ORDER_MARK, mark) == 0;
    reader->position = marked ? mark : 0;
    reader->next_line = 1;
    reader->status = HB_OK;
}

static hb_status field_too_long(const CsvReader *reader) {
    return FAIL_ROW(reader, "a field is too long%s: the limit is 1 KiB a field",
                    reader->parser.quoted ? ", or has an unclosed quote" : "");
}

static hb_status make_room(CsvReader *reader, size_t field_size) {
    if (field_size > reader->longest_field)
        return field_too_long(reader);
    if (reader->width == MAX_COLUMNS)
        return FAIL_ROW(reader, "too many columns: the limit is 65,536");
    if (reader->cells_size + field_size < reader->cells_capacity)
        return HB_OK;
    size_t capacity = 2 * reader->cells_capacity + FIELD_BUFFER_SIZE;
    char *cells = realloc(reader->cells, capacity);
    if (!cells)
        return OUT_OF_MEMORY(reader->error);
    reader->cells = cells;
    reader->cells_capacity = capacity;
    return HB_OK;
}

static bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static void take_field(void *field, size_t size, void *context) {
    CsvReader *reader = context;
    if (reader->status || (reader->status = make_room(reader, size)))
        return;
    const char *text = field;
    for (; size && is_space(*text); size--)
        text++;
    while (size && is_space(text[size - 1]))
        size--;
    char *cell = reader->cells + reader->cells_size;
    reader->cell_starts[reader->width++] = reader->cells_size;
    reader->cells_size += size + 1;
    cell[size] = '\0';
    if (size) {
        memcpy(cell, text, size);
        reader->filled++;
        reader->columns = reader->width;
    }
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    ((CsvReader *)context)->row_complete = true;
}

static hb_status parse_failure(CsvReader *reader) {
    if (csv_error(&reader->parser) != CSV_EPARSE)
        return csv_get_buffer_size(&reader->parser) ? field_too_long(reader)
                                                    : OUT_OF_MEMORY(reader->error);
    if (reader->next_line > reader->line)
        return FAIL_ROW(reader, "unclosed quote, or a stray one on line %ld", reader->next_line);
    return FAIL_ROW(reader, "stray or unclosed quote: put a field that holds a quote between "
                            "quotes, and double its own");
}

/* libcsv gets a line at a time, which counts the lines and yields at most one row. */
static void parse_line(CsvReader *reader) {
    size_t size = line_end(reader, reader->position) - reader->position;
    size_t parsed = csv_parse(&reader->parser, reader->text + reader->position, size, take_field,
                              end_row, reader);
    if (parsed < size && !reader->status)
        reader->status = parse_failure(reader);
    reader->position += size;
    reader->next_line++;
    if (reader->position == reader->size && !reader->status &&
        csv_fini(&reader->parser, take_field, end_row, reader) != 0)
        reader->status = FAIL_ROW(reader, "unclosed quote: the field runs to the end of the file");
}

/* Whether the lines so far have ended inside quotes. A blank line has not. */
static bool is_mid_row(const CsvReader *reader) {
    return !reader->row_complete && reader->parser.quoted;
}

/* Finds the next row that is not empty, if it starts before `end`. */
static bool next_before(CsvReader *reader, size_t end) {
    while (reader->position < end && !reader->status) {
        if (reader->text[reader->position] == '\n') { /* far quicker than through libcsv */
            reader->position++;
            reader->next_line++;
            continue;
        }
        reader->line = reader->next_line;
        reader->columns = reader->filled = reader->width = 0;
        reader->cells_size = 0;
        reader->row_complete = false;
        do
            parse_line(reader);
        while (is_mid_row(reader) && reader->position < reader->size && !reader->status);
        if (reader->filled && !reader->status)
            return true;
    }
    return false;
}

bool csv_reader_next(CsvReader *reader) {
    return next_before(reader, reader->size);
}

bool csv_reader_seek(CsvReader *reader, RowTest *wanted, const void *context) {
    size_t end = reader->size < HEAD_SIZE ? reader->size : HEAD_SIZE;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        csv_reader_cut_at(reader, *delimiter);
        for (int row = 0; row < HEAD_ROWS && next_before(reader, end); row++)
            if (wanted(reader, context))
                return true;
    }
    csv_reader_cut_at(reader, ',');
    return false;
}

const char *csv_reader_cell(const CsvReader *reader, int column) {
    return column >= 0 && column < reader->columns ? reader->cells + reader->cell_starts[column]
                                                   : "";
}

hb_status csv_reader_check_width(const CsvReader *reader, int width) {
    if (reader->columns <= width)
        return HB_OK;
    return FAIL_ROW(
        reader, "%d cells, but the header has %d: put quotes round any that holds the delimiter",
        reader->columns, width);
}
