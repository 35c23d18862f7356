#include "files/tables/grid.h"

#include <stdlib.h>
#include <string.h>

#include "engine/system/minmax.h"
#include "files/tables/csv_text.h"
#include "files/text/text.h"

enum { GAP = 2 };

Cell text_cell(const char *text) {
    return (Cell){.label = text};
}

Cell code_cell(const Alphabet *alphabet, Code code, int length) {
    return (Cell){.alphabet = alphabet, .code = code, .length = length};
}

Cell number_cell(long long number) {
    Cell cell = {.number = true};
    cell.value[0] = '-';
    put_number(cell.value + (number < 0), llabs(number))[-1] = '\0';
    return cell;
}

Cell given_number_cell(int number) {
    return number ? number_cell(number) : text_cell("");
}

Cell yes_or_no(bool yes) {
    return (Cell){yes ? "yes" : "no", .meaning = TRUTH, .exact = yes};
}

Cell average_cell(Total total, Total weight) {
    Cell cell = {
        .number = true, .meaning = QUOTIENT, .exact = weight ? (double)total / (double)weight : 0};
    put_average(cell.value, total, weight)[-1] = '\0';
    return cell;
}

/* A code is spelt out in `room`. */
static const char *content(const Cell *cell, CodeName *room) {
    if (!cell->alphabet)
        return cell->label ? cell->label : cell->value;
    *room = code_name(cell->alphabet, cell->code, cell->length);
    return room->text;
}

/* Returns the columns that it takes. With a NULL stream it only measures. */
static int show_cell(FILE *stream, const Cell *cell) {
    CodeName room;
    return text_show(stream, content(cell, &room));
}

/* Painting escapes nothing, so it is for codes whose every byte shows as one column. */
static bool is_paintable(const Cell *cell, int width) {
    CodeName room;
    return cell->alphabet && strlen(content(cell, &room)) == (size_t)width;
}

static Cell cell_at(const Grid *grid, int row, int column) {
    return grid->cell(grid->source, row, column);
}

/* False if out of memory. */
static bool put_cell(const Cell *cell, CsvText *text) {
    CodeName room;
    const char *field = content(cell, &room);
    char *at = csv_text_room(text, text_room(strlen(field)));
    if (!at)
        return false;
    at = cell->number ? stpcpy(stpcpy(at, field), ",") : put_text(at, field);
    text->size = at - text->bytes;
    return true;
}

enum { ITEM_ROWS = 256 };

/* The header is the first row of the first item. */
static bool put_rows(const void *source, int item, CsvText *text) {
    const Grid *grid = source;
    const int first = HEADER_ROW + item * ITEM_ROWS;
    for (int row = first; row < first + min_int(ITEM_ROWS, grid->rows - first); row++) {
        for (int column = 0; column < grid->columns; column++) {
            const Cell cell = cell_at(grid, row, column);
            if (!put_cell(&cell, text))
                return false;
        }
        text->bytes[text->size - 1] = '\n';
    }
    return true;
}

static hb_status write_csv(const Output *output, const Grid *grid, hb_error *error) {
    return csv_write_items(output, grid->rows / ITEM_ROWS + 1, put_rows, grid, error);
}

static void write_json_text(FILE *stream, const char *text) {
    fputc_unlocked('"', stream);
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(stream, "\\u%04x", *text);
        else
            fputc_unlocked(*text, stream);
    fputc_unlocked('"', stream);
}

/* With 17 digits, which give back the same double. The point is ours, since printf would write the
 * one of the caller's locale. */
static void write_json_real(FILE *stream, double number) {
    char text[48];
    const int size = snprintf(text, sizeof text, "%.16e", number);
    fprintf(stream, "%c.%s", *text, text + size - strlen("0123456789012345e+00"));
}

static void write_json_cell(FILE *stream, const Cell *cell) {
    CodeName room;
    const char *text = content(cell, &room);
    if (!*text)
        fputs("null", stream);
    else if (cell->meaning == TRUTH)
        fputs(cell->exact > 0 ? "true" : "false", stream);
    else if (cell->meaning == QUOTIENT)
        write_json_real(stream, cell->exact);
    else if (cell->number)
        fputs(text, stream);
    else
        write_json_text(stream, text);
}

/* Not through Jansson, which would hold a value for every cell of the table at once. */
static hb_status write_json(FILE *stream, const Grid *grid) {
    for (int row = HEADER_ROW; row < grid->rows && !ferror(stream); row++) {
        fputs(row == HEADER_ROW ? "[[" : ",\n[", stream);
        for (int column = 0; column < grid->columns; column++) {
            const Cell cell = cell_at(grid, row, column);
            write_json_cell(stream, &cell);
            fputc_unlocked(column + 1 < grid->columns ? ',' : ']', stream);
        }
    }
    fputs("]\n", stream);
    return HB_OK;
}

typedef struct {
    int width;
    bool numbers;
} ColumnShape;

static ColumnShape measure(const Grid *grid, int column) {
    ColumnShape measured = {0};
    for (int row = HEADER_ROW; row < grid->rows; row++) {
        Cell cell = cell_at(grid, row, column);
        int width = show_cell(NULL, &cell);
        measured.width = width > measured.width ? width : measured.width;
        measured.numbers |= cell.number;
    }
    return measured;
}

/* The columns that share lines: `key`, which tells the rows apart, then `first` up to `end`. */
typedef struct {
    int key;
    int first;
    int end;
} Panel;

/* As many columns from `first` as fit in `room`, and at least one. */
static Panel fill_panel(const Grid *grid, const ColumnShape *columns, int key, int first,
                        int room) {
    Panel panel = {key, first, first};
    for (int used = columns[key].width; panel.end < grid->columns; panel.end++) {
        used += GAP + columns[panel.end].width;
        if (room && used > room && panel.end > first)
            break;
    }
    return panel;
}

static void show_row(const Output *output, const Grid *grid, const ColumnShape *columns,
                     Panel panel, int row) {
    FILE *stream = output->stream;
    int spaces = 0; /* held back, so that no line ends in them */
    for (int at = panel.first - 1; at < panel.end; at++) {
        int column = at < panel.first ? panel.key : at;
        Cell cell = cell_at(grid, row, column);
        const int width = show_cell(NULL, &cell);
        const int slack = columns[column].width - width;
        spaces += columns[column].numbers ? slack : 0;
        if (width) {
            fprintf(stream, "%*s", spaces, "");
            if (output->colour && is_paintable(&cell, width))
                code_paint(stream, cell.alphabet, cell.code, cell.length);
            else
                show_cell(stream, &cell);
            spaces = 0;
        }
        spaces += GAP + (columns[column].numbers ? 0 : slack);
    }
    fputc('\n', stream);
}

static void show_constant_columns(FILE *stream, const Grid *grid) {
    for (int column = 0; column < grid->constant_columns; column++) {
        Cell heading = cell_at(grid, HEADER_ROW, column);
        Cell cell = cell_at(grid, 0, column);
        show_cell(stream, &heading);
        fputc(' ', stream);
        show_cell(stream, &cell);
        fputs(column + 1 < grid->constant_columns ? ", " : "\n\n", stream);
    }
}

/* A table too wide for the terminal continues underneath, which reads better than wrapped lines. */
static hb_status write_aligned(const Output *output, const Grid *grid, hb_error *error) {
    ColumnShape *columns = calloc(grid->columns, sizeof *columns);
    if (!columns)
        return OUT_OF_MEMORY(error);
    for (int column = 0; column < grid->columns; column++)
        columns[column] = measure(grid, column);
    if (grid->rows)
        show_constant_columns(output->stream, grid);
    const int key = grid->constant_columns;
    Panel panel = {.end = key + 1};
    do {
        panel = fill_panel(grid, columns, key, panel.end, output->width);
        for (int row = HEADER_ROW; row < grid->rows && !ferror(output->stream); row++)
            show_row(output, grid, columns, panel, row);
        if (panel.end < grid->columns)
            fputc('\n', output->stream);
    } while (panel.end < grid->columns);
    free(columns);
    return HB_OK;
}

hb_status grid_write(const Output *output, const Grid *grid, hb_error *error) {
    hb_status status = output->aligned ? write_aligned(output, grid, error)
                       : output->json  ? write_json(output->stream, grid)
                                       : write_csv(output, grid, error);
    return status ? status : output_flush(output, error);
}
